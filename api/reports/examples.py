FIELDS = {"player": "ben", "reason": "Let the clock run out in three matches in a row."}
