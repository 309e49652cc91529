from api.schema.shapes.base import Shape, url


class Index(Shape):
    """Where to go from here."""

    reference = url()
    openapi = url()
    matches = url()
    leaderboard = url()
