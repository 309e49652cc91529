"""The admin's refusals as pages. The rest of the service answers them in JSON."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string

from common.database import timeouts

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponseBase]


def with_error_pages(site: AdminSite, view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            status, title, detail = 404, "No such page", "Nothing is at this address."
        except PermissionDenied as denial:
            status, title, detail = (
                403,
                "Not allowed",
                str(denial) or "Your role does not allow it.",
            )
        except timeouts.UNAVAILABLE as error:
            logger.warning("The admin could not reach the database: %s", error)
            status, title = 503, "Try again"
            detail = "The database is busy or away. Reload this page: nothing is done twice."
        context = {"title": title, "detail": detail}
        if status == 503:  # Without the request, whose user and sections would be queried.
            context |= {"site_header": str(site.site_header), "site_title": str(site.site_title)}
            page = render_to_string("admin/moderation/error.html", context)
        else:
            context = site.each_context(request) | context
            page = render_to_string("admin/moderation/error.html", context, request)
        return HttpResponse(page, status=status)

    return guarded
