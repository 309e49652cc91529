"""Talking at a table, through the API."""


def chat_of(match):
    return f"matches/{match['id']}/chat/"


def say(client, match, text, key=None):
    return client.post(chat_of(match), {"text": text}, {"Idempotency-Key": key} if key else None)


def heard(client, match, query=""):
    return [message["text"] for message in client.read_all(f"{chat_of(match)}?{query}")]
