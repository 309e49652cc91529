"""What every model's pages share: nothing is edited, and every action is confirmed."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from games.moderation.admin import links
from games.moderation.admin.confirmation import Confirmation
from games.moderation.admin.listing import KeysetList
from games.moderation.admin.moderation_actions import ModerationAction
from games.moderation.decision import may_moderate
from games.moderation.visibility import reports_for
from players.models import Player, Report

M = TypeVar("M", bound=Model)


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    """An object's page shows only what its template names, so no new field can leak into it."""

    moderation_actions: Sequence[ModerationAction[Any]] = ()

    actions = None
    change_list_template = "admin/moderation/list.html"
    list_display_links = None
    list_per_page = 50
    ordering = ["-pk"]
    search_fields = ["id"]  # Turns the box on. Each model has its own get_search_results.
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    def page_context(self, request: HttpRequest, obj: M) -> dict[str, Any]:
        raise NotImplementedError

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> M | None:
        obj = super().get_object(request, object_id)
        if obj is None and self.model._default_manager.filter(pk=links.whole_number(object_id)):
            raise PermissionDenied("This concerns you, so it is left to others.")
        return obj

    def subject(self, obj: M) -> Any:
        """What this model's actions are done to."""
        return obj

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default `?password__startswith=` works, and gives a secret away letter by letter.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_changelist(self, request: HttpRequest, **_: Any) -> type[KeysetList]:
        return KeysetList

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}"
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self.changelist_view), name=f"{name}_changelist"),
            path("<object_id>/change/", guarded(self.change_view), name=f"{name}_change"),
            *(
                path(
                    f"<object_id>/{action.slug}/",
                    guarded(self.action_view),
                    {"action": action},
                    name=f"{name}_{action.slug}",
                )
                for action in self.moderation_actions
            ),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *_: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        obj = self.get_object(request, object_id)
        if obj is None:
            return self._not_found(request)
        report = obj if isinstance(obj, Report) else report_behind(request)
        context = {"report": report, "tie": links.tie_to(report)} | self.page_context(request, obj)
        return self._render(request, str(self.opts.model_name), context)

    def action_view(
        self, request: HttpRequest, object_id: str, action: ModerationAction[Any]
    ) -> HttpResponse:
        moderator = moderator_of(request)
        if not may_moderate(moderator):
            raise PermissionDenied
        obj = self.get_object(request, object_id)
        if obj is None:
            return self._not_found(request)
        subject, report = self.subject(obj), report_behind(request)
        back = links.page_of(report or obj)
        context = {
            "title": action.question.format(obj),
            "action": action,
            "has_preview": action.preview is not None,
            "report": report,
            "back": back,
        }
        posted = request.POST if request.method == "POST" else None
        outcome = Confirmation(action, moderator, subject, report, posted).submit()
        if isinstance(outcome, str):
            messages.success(request, outcome)
            return HttpResponseRedirect(reverse(action.goes_to) if action.goes_to else back)
        status = 403 if "refusal" in outcome else 200
        return self._render(request, "confirm", context | outcome, status)

    def _render(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        context = self.admin_site.each_context(request) | context
        return TemplateResponse(
            request, f"admin/moderation/{template}.html", context, status=status
        )

    def _not_found(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"There is no such {self.opts.verbose_name}.")
        return HttpResponseRedirect(reverse("admin:index"))


def report_behind(request: HttpRequest) -> Report | None:
    """The report from which the moderator came to this page."""
    number = links.whole_number(request.GET.get("report", ""))
    return None if number is None else reports_for(moderator_of(request)).filter(pk=number).first()
