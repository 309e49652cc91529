"""How the document describes one page of a list."""

from functools import cache
from typing import Any

from rest_framework import serializers

from api.schema.typed import serializer_for


@cache
def page_of(shape: Any) -> type:
    """`shape` is a serializer or a TypedDict."""
    entry = serializer_for(shape)
    name = entry.__name__.removesuffix("Serializer")
    members = {
        "__doc__": f"One page of a list of {name}.",
        "results": serializers.ListField(child=entry()),
        "next": serializers.URLField(
            help_text="The next page, or null on the last one.", allow_null=True
        ),
    }
    return type(f"{name}Page", (serializers.Serializer,), members)
