"""A `rediss://` broker, with a certificate from a private CA."""

import shutil
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.certificates import write_certificate
from tests.site.processes.installation import free_port, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="it needs redis-server")

# Prints which of the broker, the result store and the cache can be reached.
PROBE = """
import contextlib
from django.core.cache import cache
from harocue_site.celery import app

uses = {
    "broker": lambda: app.connection_for_write().ensure_connection(max_retries=0),
    "results": lambda: app.backend.client.ping(),
    "cache": lambda: cache.get("anything"),
}
for name, use in uses.items():
    with contextlib.suppress(Exception):
        use()
        print(name)
"""


def test_only_a_trusted_certificate_for_the_right_host_is_accepted(installation, tmp_path):
    certificate, key, port = *write_certificate(tmp_path, "localhost"), free_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    installation.start("redis-server", "--bind", "127.0.0.1", "--port", "0", "--save", "", *tls)

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    def reached(host, **env):
        env |= {"CELERY_BROKER_URL": f"rediss://{host}:{port}/0"}
        return subprocess.check_output([sys.executable, "-c", PROBE], env=installation.env | env, text=True).split()

    wait_until(listens, 10)
    assert reached("localhost", SSL_CERT_FILE=str(certificate)) == ["broker", "results", "cache"]
    assert reached("127.0.0.1", SSL_CERT_FILE=str(certificate)) == reached("localhost") == []
