"""The product contacts nobody unless it is told to."""

import os
import select
import socket
import sys

import pytest

from approvals.judge.panel import get_judge
from memory.search.index import embed_text
from tests.cast import RULES, WEB, proposal
from tests.site.processes.installation import set_up_org

pytestmark = pytest.mark.real_models

# Runs first in each process. It stops whatever would leave the machine, and notes it in the log.
GUARD = """
import os, sys

def guard(event, arguments):
    if event == "socket.getaddrinfo":
        outward = arguments[0] not in ("127.0.0.1", "localhost", None)
    elif event in ("socket.connect", "socket.sendto"):
        outward = isinstance(arguments[1], tuple) and arguments[1][0] not in ("127.0.0.1", "::1")
    else:  # onnxruntime reports from native code, which no hook sees
        outward = event == "import" and arguments[0] == "onnxruntime" and not os.environ.get("ORT_DISABLE_TELEMETRY")
    if outward:
        print("OUTWARD", event, arguments[:2], file=sys.stderr, flush=True)
        raise OSError("refused by the test")

sys.addaudithook(guard)
print("GUARDED", file=sys.stderr, flush=True)
"""


def test_with_its_models_on_disk_it_serves_judges_and_recalls_without_the_network(installation, tmp_path):
    get_judge().prepare()
    embed_text("This fetches the models, if they are not there yet.")
    (tmp_path / "sitecustomize.py").write_text(GUARD)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        inherited = ("telemetry", "proxy", "offline")
        env = {name: value for name, value in installation.env.items() if not name.lower().endswith(inherited)}
        proxies = dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{proxy.getsockname()[1]}")
        installation.env = env | proxies | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
        token = installation.bootstrap()
        server = installation.serve()
        agent, reviewer = set_up_org(server.url, token)
        candidate = agent.post("/candidates", proposal(WEB, RULES[4]))
        reviewer.post(f"/candidates/{candidate['id']}/decision", {"action": "approve", "version": 1})
        assert agent.post("/recall", {"scope": WEB, "query": "customs"})["memories"]
        server.terminate()  # telemetry is often sent on the way out
        server.wait(30)
        assert select.select([proxy], [], [], 0)[0] == []
    assert "GUARDED" in installation.log
    assert "OUTWARD" not in installation.log
