SHAPES = {"NewFriend": {"username": "ben"}}
