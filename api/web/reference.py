"""The page of the API's reference."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    # OAuth runs in a pop-up, which has to reach the page that opened it.
    "Cross-Origin-Opener-Policy": "unsafe-none",
}


@require_safe
def page(request: HttpRequest, template: str = "reference/page.html") -> HttpResponse:
    return HttpResponse(render_to_string(template), headers=_HEADERS)
