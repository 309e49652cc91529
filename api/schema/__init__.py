"""What the OpenAPI document is made from. Nothing here runs while a call is being answered."""

from api.schema.decorator import operation

__all__ = ["operation"]
