from django.core import signing

from harocue_site.mcp.oauth import REQUEST_SALT
from memory.models import OAuthClient
from tests.site.walk.route import MEMBERS, Stop


def asked(team):
    params = {"state": None, "scopes": None, "code_challenge": "x", "redirect_uri": "https://host.example/back"}
    client = OAuthClient.objects.create(metadata={"client_name": "A host"})
    signed = signing.dumps([str(client.pk), params | {"redirect_uri_provided_explicitly": True}], salt=REQUEST_SALT)
    return {"query": {"request": signed}, "body": {"answer": "allow"}}


STOPS = [Stop("GET", "connect/consent", MEMBERS, asked), Stop("POST", "connect/consent", MEMBERS, asked)]
