"""A short way to write down a shape. Each field takes its description first."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.schema.pages import page_of as page_of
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
