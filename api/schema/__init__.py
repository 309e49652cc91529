"""What the OpenAPI document is made from. Nothing here runs while a call is being answered."""

from api.schema.decorator import operation
from api.schema.pages import page_of

__all__ = ["operation", "page_of"]
