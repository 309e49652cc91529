from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.text import Truncator

from games.moderation.admin import links
from games.moderation.admin.base import ReadOnlyAdmin, moderator_of
from games.moderation.admin.filters import ChoiceFilter, involving
from games.moderation.visibility import log_for
from players.models import Action


class KindFilter(ChoiceFilter):
    title, parameter_name = "action", "kind"
    options = {kind.value: kind.name.replace("_", " ").capitalize() for kind in Action.Kind}


class LogAdmin(ReadOnlyAdmin[Action]):
    list_display = ["when", "who", "what", "why"]
    list_filter = [KindFilter]
    list_select_related = ["moderator", "player"]
    search_help_text = "Anybody's whole name, past or present, or a match's whole id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return log_for(moderator_of(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Action], search_term: str
    ) -> tuple[QuerySet[Action], bool]:
        return involving(queryset, search_term, "moderator"), False

    def page_context(self, request: HttpRequest, obj: Action) -> dict[str, Any]:
        return {"title": f"Log entry {obj.pk}", "actions": [obj]}

    def when(self, action: Action) -> str:
        return links.link(action, f"{action.at:%Y-%m-%d %H:%M}")

    def who(self, action: Action) -> str:
        return render_to_string("admin/moderation/_moderator.html", {"action": action})

    def what(self, action: Action) -> str:
        return render_to_string("admin/moderation/_log_entry.html", {"action": action})

    @admin.display(description="reason")
    def why(self, action: Action) -> str:
        return Truncator(action.reason).chars(120)
