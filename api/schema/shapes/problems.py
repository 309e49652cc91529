from rest_framework import serializers

from api.schema.shapes.base import Shape, list_of, text, whole


class FieldError(Shape):
    """What is wrong with one value."""

    code = text("Such as `required`, `unknown`, `invalid` or `taken`.")
    detail = text()


class Problem(Shape):
    """An error, after RFC 9457. A refused request has changed nothing."""

    type = text("A URI reference that stands for `code`.", required=False)
    status = whole("The HTTP status.")
    code = text("Stable. More may be added: treat one that you do not know by its `status`.")
    title = text()
    detail = text("What went wrong and what to do, in words that you can show.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=list_of(FieldError()),
        required=False,
        help_text="With `invalid`: the faults by field, nested fields as `rules.forced_wasabi`.",
    )
    rule = text("With `illegal_move`: the rule that the move breaks.", required=False)
    request_id = text("With `internal`: what to look for in the server's log.", required=False)
