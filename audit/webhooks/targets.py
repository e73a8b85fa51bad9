"""Reaching a webhook, and no private address: an admin must not borrow the server's place in its network."""

import ipaddress
import socket

import httpx
from django.conf import settings

TIMEOUT_SECONDS = 10
NAT64 = ipaddress.ip_network("64:ff9b::/96")


class PrivateTargetError(Exception):
    pass


def addresses_of(url: httpx.URL) -> list[str]:
    found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    addresses = [str(socket_address[0]) for *_kind, socket_address in found]
    if not settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE and not all(map(_is_public, addresses)):
        raise PrivateTargetError
    return addresses


def post(url: httpx.URL, body: str, headers: dict[str, str]) -> int:
    """It connects to the very address that was checked, follows no redirect, and reads no body."""
    pinned = url.copy_with(host=addresses_of(url)[0])
    with httpx.Client(trust_env=False, timeout=TIMEOUT_SECONDS) as client:
        request = client.build_request("POST", pinned, content=body, headers=headers | {"host": url.netloc.decode()})
        request.extensions["sni_hostname"] = url.raw_host.decode()
        response = client.send(request, stream=True)
        response.close()
    return response.status_code


def _is_public(written: str) -> bool:
    address = ipaddress.ip_address(written)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)
