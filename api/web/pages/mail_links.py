"""The pages that links in mail lead to. Opening one changes nothing, as mail scanners do that.

They take no CSRF token: the key in the address is the proof, and a mail program has no cookie.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.csrf import csrf_exempt

from api.web.pages.base import notice, page
from players.accounts import confirmation
from players.delivery import channels
from players.models import Channels


@page
@method_decorator(csrf_exempt, name="dispatch")
class ConfirmView(View):
    def get(self, request: HttpRequest, key: str) -> HttpResponse:
        if (player := confirmation.player_for(key)) is None:
            return self._expired()
        return render(request, "pages/confirm_email.html", {"player": player})

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        if (player := confirmation.player_for(key)) is None:
            return self._expired()
        confirmation.confirm(player, request.build_absolute_uri("/"))
        text = "Choose on your account screen which notices are mailed to you."
        return notice(request, "Your address is confirmed", text)

    def _expired(self) -> HttpResponse:
        text = "It is too old, or the address has changed. Ask for another on your account screen."
        return notice(self.request, "This link no longer works", text, status=404)


@page
@method_decorator(csrf_exempt, name="dispatch")
class UnsubscribeView(View):
    def get(self, request: HttpRequest, key: str) -> HttpResponse:
        chosen = Channels.objects.filter(unsubscribe_key=key).select_related("player").first()
        if chosen is None:
            return self._unknown()
        return render(request, "pages/unsubscribe.html", {"player": chosen.player})

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        """Also RFC 8058's one click, which must not be redirected."""
        if not channels.unsubscribe(key):
            return self._unknown()
        text = "No more notices are mailed to you. Your account screen can turn them on again."
        return notice(request, "You are unsubscribed", text)

    def _unknown(self) -> HttpResponse:
        text = "The account is gone or has changed its address, or the link was cut short."
        return notice(self.request, "This link no longer works", text, status=404)
