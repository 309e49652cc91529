"""Lists that cost the same however big the table is: no count, and no offset."""

from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

CURSOR = "after"


class KeysetList(ChangeList):
    """Pages along the one indexed, unique column that its queryset is ordered by."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.title = str(capfirst(self.opts.verbose_name_plural))

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        # Taken out, so that it is no filter, and so that new filters and searches start afresh.
        self.cursor = self.params.pop(CURSOR, None)
        self.filter_params.pop(CURSOR, None)
        return super().get_queryset(request, exclude_parameters)

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        return self.model_admin.get_ordering(request)

    def get_results(self, request: HttpRequest) -> None:
        order = str(self.queryset.query.order_by[0])
        column, rows = order.removeprefix("-"), self.queryset
        if self.cursor is not None:
            try:
                rows = rows.filter(
                    **{f"{column}__{'gt' if order == column else 'lt'}": self.cursor}
                )
            except ValueError as error:
                raise IncorrectLookupParameters from error
        found = list(rows[: self.list_per_page + 1])
        self.result_list = found[: self.list_per_page]
        self.result_count = self.full_result_count = len(self.result_list)
        self.first_url, self.next_url = self.get_query_string(), None
        if len(found) > self.list_per_page:
            self.next_url = self.get_query_string({CURSOR: getattr(self.result_list[-1], column)})
