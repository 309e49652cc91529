"""For `manage.py shell`: adds what the API does not, and prints the last player id used."""

from django.contrib.auth.models import Group, Permission
from oauth2_provider.models import get_application_model

from players.delivery import push
from players.models import Player
from players.models.player import FOR_GOOD

moderator = Player.objects.create_superuser("すし", "correct horse battery")
group = Group.objects.create(name="tab\t, line\n and \\N")
group.permissions.set(Permission.objects.filter(codename="view_match"))
moderator.groups.add(group)
moderator.user_permissions.set(Permission.objects.filter(codename="view_player"))
get_application_model().objects.create(name="Renée's table", user=moderator)
push.public_key()
Player.objects.create(username="banned", suspended_until=FOR_GOOD)
deleted = Player.objects.create(username="deleted")
print(deleted.pk)
deleted.delete()
