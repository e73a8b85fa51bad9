from django.apps import AppConfig
from django.core import checks

from harocue_site.checks import check_deployment, check_settings


class SiteConfig(AppConfig):
    name = "harocue_site"

    def ready(self) -> None:
        checks.register(check_settings)
        checks.register(check_deployment, deploy=True)
