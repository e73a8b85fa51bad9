"""The web application. Django runs as WSGI on a pool of threads, which is faster here than its own ASGI."""

import os

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harocue_site.settings")

application = WSGIMiddleware(get_wsgi_application(), workers=settings.HAROCUE_SERVER_THREADS)  # type: ignore[arg-type]
