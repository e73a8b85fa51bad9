"""A small OpenID Connect provider on loopback. It vouches at once for whoever `claims` describes."""

import hashlib
import json
import secrets
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, CLIENT_SECRET = "harocue", "a-client-secret-that-is-long-enough-for-hs256"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.claims, self.in_id_token, self.requests = {}, {}, {}
        self.access_token, self.graph_groups = secrets.token_hex(), None


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        url, provider = urlsplit(self.path), self.server
        if url.path == "/authorize":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex()
            provider.requests[code] = asked
            self.answer(
                302, {}, Location=f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            )
        elif url.path == "/userinfo":
            self.answer(200, provider.claims)
        elif url.path == "/.well-known/openid-configuration":
            paths = {"authorization_endpoint": "authorize", "token_endpoint": "token", "userinfo_endpoint": "userinfo"}
            endpoints = {name: f"{provider.url}/{path}" for name, path in (paths | {"jwks_uri": "keys"}).items()}
            self.answer(200, {"issuer": provider.url, **endpoints})
        else:
            self.answer(404, {})

    def do_POST(self):
        sent, provider = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())), self.server
        if self.path == "/v1.0/me/getMemberObjects":
            may_read = provider.graph_groups and self.headers["Authorization"] == f"Bearer {provider.access_token}"
            self.answer(*((200, {"value": provider.graph_groups}) if may_read else (403, {})))
            return
        challenge = urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest()).decode().rstrip("=")
        asked = provider.requests.pop(sent["code"], {})
        if (asked.get("code_challenge"), sent["client_secret"]) != (challenge, CLIENT_SECRET):
            self.answer(400, {"error": "invalid_grant"})
            return
        claims = {"iss": provider.url, "aud": CLIENT_ID, "sub": provider.claims["sub"], "exp": time.time() + 60}
        id_token = jwt.encode(claims | provider.in_id_token, CLIENT_SECRET)
        self.answer(200, {"access_token": provider.access_token, "token_type": "Bearer", "id_token": id_token})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
