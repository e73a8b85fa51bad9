from django.apps import AppConfig
from django.core import checks


class SiteConfig(AppConfig):
    name = "harocue_site"

    def ready(self) -> None:
        from harocue_site.checks import check_deployment, check_digest_key, check_settings

        checks.register(check_settings)
        checks.register(check_digest_key)
        checks.register(check_deployment, deploy=True)
