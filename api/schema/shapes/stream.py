_MESSAGE = {
    "title": "StreamMessage",
    "type": "object",
    "description": "One message.",
    "properties": {
        "id": {"type": "string", "description": "An Event's `seq`. A Match has none."},
        "event": {"type": "string", "description": "`match` for a Match. An Event has no name."},
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {
                "oneOf": [{"$ref": f"#/components/schemas/{name}"} for name in ("Event", "Match")]
            },
        },
    },
}

# OpenAPI 3.1 leaves open whether a stream's schema is that of the whole text or of each message,
# and tools differ. This is true either way.
STREAM = {"oneOf": [_MESSAGE, {"type": "string", "description": "All messages, as sent."}]}
