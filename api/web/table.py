"""The page of the web table. The rest of it is in api/static/table/."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

# Trusted types make the browser itself refuse any string that is used as markup.
_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "table/page.html")
    response["Content-Security-Policy"] = _POLICY
    return response
