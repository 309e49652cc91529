from api.schema.shapes.base import Shape, moment, text, words
from players import models

ReportStatus = words("ReportStatus", models.Report.Status.values, "`open` until it is dealt with.")


class Report(Shape):
    """A complaint in the moderators' queue."""

    id = text()
    player = text("The reported player's name.", null=True)
    match = text("The reported match's id.", null=True)
    reason = text()
    status = ReportStatus()
    created_at = moment()
