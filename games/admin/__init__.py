"""The moderators' site. It is not Django's default one, so no library can add a page to it."""

from games.admin.log import LogAdmin
from games.admin.matches import MatchAdmin
from games.admin.players import PlayerAdmin
from games.admin.reports import ReportAdmin
from games.admin.site import ModerationSite
from games.models import Match
from players.models import Action, Player, Report

site = ModerationSite()
site.register(Report, ReportAdmin)
site.register(Player, PlayerAdmin)
site.register(Match, MatchAdmin)
site.register(Action, LogAdmin)
