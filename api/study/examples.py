from api.matches.examples import MENU, PICK

FIELDS = {
    "round": 1,
    "lap": 1,
    "error": 0.0,
    "stake": 0.08,
    "luck": 0.31,
    "gifts": 0.19,
    "forfeits": 0.0,
    "unexplained": 0.0,
    "outcome": 1.0,
    "decisions": 29,
    "accuracy": 100.0,
}
SHAPES = {
    "Hints": {"moves": [{"move": MENU, "win_chance": 0.61}, {"move": PICK, "win_chance": 0.58}]}
}
