from api.schema.examples import TIME

SHAPES = {
    "NewChatMessage": {"text": "Good game!"},
    "ChatMessage": {"seq": 1, "at": TIME, "player_id": "42", "text": "Good game!"},
}
