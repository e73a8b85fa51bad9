import socket
import threading

import pytest
import uvicorn

from harocue_site.asgi import make_application
from tests.site.processes.installation import wait_until


@pytest.fixture
def address(db, monkeypatch):
    """The whole application under uvicorn, on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = uvicorn.Server(uvicorn.Config(make_application(), log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        wait_until(lambda: server.started, 10)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()
