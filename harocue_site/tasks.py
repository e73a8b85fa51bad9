from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from memory.models import OAuthClient


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")


@shared_task
def delete_unused_oauth_clients() -> None:
    """Anyone can register one, so those that nobody allowed do not stay."""
    OAuthClient.objects.filter(tokens=None, created_at__lt=timezone.now() - timedelta(days=1)).delete()
