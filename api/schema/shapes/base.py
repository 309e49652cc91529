"""A short way to write down a shape. Each field takes its description first."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from api.serializers.base import Keyword


class Shape(serializers.Serializer[Any]):
    """Its class name and docstring are what the document shows."""


def text(about: str = "", *, null: bool = False, required: bool = True) -> serializers.CharField:
    return serializers.CharField(help_text=about, allow_null=null, required=required)


def whole(about: str = "", *, null: bool = False) -> serializers.IntegerField:
    return serializers.IntegerField(help_text=about, allow_null=null)


def number(about: str = "", *, null: bool = False) -> serializers.FloatField:
    return serializers.FloatField(help_text=about, allow_null=null)


def flag(about: str = "") -> serializers.BooleanField:
    return serializers.BooleanField(help_text=about)


def moment(about: str = "", *, null: bool = False) -> serializers.DateTimeField:
    return serializers.DateTimeField(help_text=about, allow_null=null)


def url(about: str = "", *, null: bool = False) -> serializers.URLField:
    return serializers.URLField(help_text=about, allow_null=null)


def exactly(word: str) -> Keyword:
    """The field that tells the members of a union apart."""
    return Keyword([word])


def list_of(entry: Any, about: str = "", *, null: bool = False) -> serializers.ListField:
    return serializers.ListField(child=entry, help_text=about, allow_null=null)


def words(name: str, values: Iterable[str], about: str) -> type[Any]:
    """A field class for one of a few words, which the document lists once, under `name`."""
    schema = {"type": "string", "enum": [str(value) for value in values], "description": about}
    return extend_schema_field(schema, name)(type(name, (serializers.Field,), {}))


def union(name: str, members: Iterable[Any], by: str = "type") -> PolymorphicProxySerializer:
    """One of `members`, each of which has `exactly` one word in the field `by`."""
    by_word = {next(iter(member._declared_fields[by].choices)): member for member in members}
    return PolymorphicProxySerializer(name, by_word, by, many=False)


@cache
def page_of(shape: type[Shape]) -> type[Shape]:
    fields = {
        "__doc__": f"One page of a list of {shape.__name__}.",
        "results": list_of(shape()),
        "next": url("The next page, or null on the last one.", null=True),
    }
    return type(f"{shape.__name__}Page", (Shape,), fields)
