"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class StandIn(ThreadingHTTPServer):
    """`answer` is what the model says: a dict, raw text, or a function of the text that it was sent.

    Set `status` for an HTTP error, `body` for a reply that is no completion, and `hangs` for no reply at all.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.status, self.body, self.hangs = {}, 200, None, False
        self.requests, self.keys = [], []
        self.closing = threading.Event()

    @property
    def texts(self):
        """The text of each request, without the instructions."""
        return [request["messages"][-1]["content"] for request in self.requests]

    def completion(self):
        answer = self.answer(self.texts[-1]) if callable(self.answer) else self.answer
        message = {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        return {"id": "1", "object": "chat.completion", "created": 0, "model": "stand-in", "choices": [choice]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.keys.append(self.headers["Authorization"])
        if server.hangs:
            server.closing.wait()
            return
        body = json.dumps(server.completion()).encode() if server.body is None else server.body
        self.send_response(server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def llm(settings):
    """The configured server. A scope's policy still has to allow it: `team.policy(ORG, send_to_llm=True)`."""
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.HAROCUE_LLM_URL = f"http://127.0.0.1:{server.server_port}/v1"
        settings.HAROCUE_LLM_MODEL = "stand-in"
        yield server
        server.closing.set()
        server.shutdown()
