import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harocue_site.settings")

app = Celery("harocue")
app.set_default()  # for every thread of the server, not only this one
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
