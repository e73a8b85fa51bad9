"""A stand-in for Anthropic's Messages API, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class ScriptedClaude(HTTPServer):
    """Sends each of `commands` to the memory tool, and then repeats the last tool result as its answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commands, self.results, self.tools = [], [], []

    def answer(self, request):
        self.tools = request.get("tools", self.tools)  # the SDK sends them once for a thread
        if isinstance(last := request["messages"][-1]["content"], list):
            self.results += last
        if self.commands:
            use = {"type": "tool_use", "id": f"use{len(self.results)}", "name": "memory", "input": self.commands.pop(0)}
            return {"content": [use], "stop_reason": "tool_use"}
        return {"content": [{"type": "text", "text": self.results[-1]["content"]}], "stop_reason": "end_turn"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": "1", "type": "message", "role": "assistant", "model": "scripted", "usage": usage}
        body = json.dumps(message | self.server.answer(request)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def claude(monkeypatch):
    with ScriptedClaude() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings = {"BASE_URL": server.url, "API_KEY": "none", "MODEL": "scripted"}
        for name, value in settings.items():
            monkeypatch.setenv(f"ANTHROPIC_{name}", value)
        monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()
