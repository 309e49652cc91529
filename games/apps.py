from django.apps import AppConfig
from django.core.signals import request_started
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(import_string("games.services.house.sync_house_bots"), sender=self)
        post_migrate.connect(import_string("games.services.staff.sync_moderators"), sender=self)
        request_started.connect(import_string("games.store.connection.drop_if_hung_up"))
