SHAPES = {
    "Index": {
        "reference": "https://sushi.example/docs/",
        "openapi": "https://sushi.example/api/v1/openapi.json",
        "matches": "https://sushi.example/api/v1/matches/",
        "leaderboard": "https://sushi.example/api/v1/leaderboard/",
    },
}
