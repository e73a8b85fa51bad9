from django import template
from django.conf import settings
from django.template import RequestContext
from django.utils.translation import gettext as _

from memory.access import OWNER
from memory.models import Role

register = template.Library()


@register.filter
def role_name(role: str) -> str:
    return _("Owner") if role == OWNER else str(Role(role).label)


@register.simple_tag(takes_context=True)
def site_url(context: RequestContext) -> str:
    return settings.HAROCUE_URL or context.request.build_absolute_uri("/").rstrip("/")


@register.simple_tag
def provider_name() -> str:
    """What people call the OIDC provider; blank if there is none."""
    return settings.HAROCUE_OIDC_NAME if settings.HAROCUE_OIDC_ISSUER else ""
