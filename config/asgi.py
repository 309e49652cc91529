from django.core.wsgi import get_wsgi_application

django_application = get_wsgi_application()

# These import models, so Django must be set up.
from api.gateway.app import Gateway  # noqa: E402
from games.matches import clocks, move_counts  # noqa: E402

application = Gateway(django_application, beat=clocks.beat, on_stop=move_counts.flush)
