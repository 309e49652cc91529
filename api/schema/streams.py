"""How the document describes a stream of Server-Sent Events."""

from typing import Any

from api.schema.typed import serializer_for


def event_stream(*shapes: Any, id_field: str, event_field: str) -> dict[str, Any]:
    """Messages that each hold one of `shapes`, which other operations must answer with too.

    A dict is a schema of its own. `id_field` and `event_field` describe those fields of a message.
    """
    message = {
        "title": "StreamMessage",
        "type": "object",
        "description": "One message.",
        "properties": {
            "id": {"type": "string", "description": id_field},
            "event": {"type": "string", "description": event_field},
            "data": {
                "type": "string",
                "contentMediaType": "application/json",
                "contentSchema": {"oneOf": [_schema_of(shape) for shape in shapes]},
            },
        },
    }
    # OpenAPI 3.1 leaves open whether a stream's schema is that of the whole text or of each
    # message, and tools differ. This is true either way.
    return {"oneOf": [message, {"type": "string", "description": "All messages, as sent."}]}


def _schema_of(shape: Any) -> dict[str, Any]:
    if isinstance(shape, dict):
        return shape
    name = serializer_for(shape).__name__.removesuffix("Serializer")
    return {"$ref": f"#/components/schemas/{name}"}
