from django.urls import path

from audit.views import webhooks

urlpatterns = [
    path("webhooks", webhooks.webhooks, name="webhooks"),
    path("webhooks/<uuid:webhook_id>", webhooks.webhook, name="webhook"),
    path("webhooks/<uuid:webhook_id>/retry", webhooks.retry, name="retry-webhook"),
    path("webhooks/<uuid:webhook_id>/remove", webhooks.remove, name="remove-webhook"),
]
