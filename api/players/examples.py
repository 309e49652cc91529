FIELDS = {
    "opponent": "ben",
    "rating": 1562.4,
    "rated_matches": 31,
    "rank": 7,
    "finished_share": 0.97,
    "seat_count": 2,
    "before": 1552.1,
    "after": 1562.4,
    "change": 10.3,
    "matches": 10,
    "completed": 10,
    "wins": 6,
    "draws": 1,
    "losses": 3,
    "mean_score": 70.0,
    "best_score": 88,
    **dict.fromkeys(("nigiri", "maki", "dumpling", "tempura", "sashimi", "puddings"), 11.5),
    "tokens": 1.0,
}
SHAPES = {
    "HouseBot": {
        "name": "random",
        "description": "Plays any legal move.",
        "ratings": [{"seat_count": 2, "rating": 500.0}],
    },
}
