"""An HTTP server on loopback that notes what is posted to it."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@contextmanager
def run_receiver(tls=None):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.heard.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            self.send_response(server.status)
            for name, value in {"Location": "/elsewhere", **server.headers}.items():
                self.send_header(name, value)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.status, server.url = [], 200, f"http://127.0.0.1:{server.server_port}/hook"
        server.headers = {}
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.chat_url = f"mmost://127.0.0.1:{server.server_port}/3ccdd113474722377935511fc8"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def receiver():
    with run_receiver() as server:
        yield server
