import re
import socket
from contextlib import nullcontext, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from harocue_site import demo
from harocue_site.asgi import make_application
from harocue_site.background import run_jobs
from harocue_site.first_run import create_setup_link
from harocue_site.starting import load_models, load_tasks, migrate
from memory.core.errors import RefusalError
from memory.ml.pretrained import ModelUnavailableError
from memory.models import Scope

# Longer than common proxies keep an idle connection, or one would send a request down a closing one.
KEEP_ALIVE_SECONDS = 620


class Command(BaseCommand):
    help = "Migrates, and serves the pages, the API and MCP. With no broker set, it runs the background jobs too."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a made-up org, and print a login for each role")
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        listener = self.bind(options["host"], options["port"])
        migrate()
        load_tasks()
        try:
            load_models()
            if options["demo"]:
                demo.set_up(self.stdout.write)
        except (ModelUnavailableError, RefusalError) as error:
            raise CommandError(error) from None
        is_empty = not Scope.objects.exists()
        connection.close()

        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        self.stdout.write(f"HaroCue is at {settings.HAROCUE_URL or address}")
        if is_empty:
            link = create_setup_link(settings.HAROCUE_URL or re.sub(r"0\.0\.0\.0|\[::\]", "localhost", address))
            self.stdout.write(f"Open this link to make the first admin. It works once, for a day:\n  {link}")
        self.stdout.flush()
        # The access log would hold search words, which are memory text.
        config = uvicorn.Config(
            make_application(),
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=5,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        with nullcontext() if settings.CELERY_BROKER_URL else run_jobs(), suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])

    def bind(self, host: str, port: int) -> socket.socket:
        """A port that is taken should be said before the models load, not after."""
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
        return listener
