from django.core.wsgi import get_wsgi_application

django_application = get_wsgi_application()

from api.gateway.app import Gateway  # noqa: E402 - it imports models, so Django must be set up

application = Gateway(django_application)
