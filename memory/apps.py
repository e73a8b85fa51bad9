from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class MemoryConfig(AppConfig):
    name = "memory"

    def ready(self) -> None:
        # Any process may have to show a stored message, whichever app wrote it.
        autodiscover_modules("messages")
