from api.schema.examples import TIME

SHAPES = {
    "NewBlock": {"username": "ben"},
    "Block": {"player_id": "43", "username": "ben", "created_at": TIME},
}
