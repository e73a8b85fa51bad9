"""Requests to addresses that an admin enters. Private ones are refused, to prevent server-side request forgery."""

import ipaddress
import socket
from contextlib import suppress

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from memory.core.errors import InvalidError

TIMEOUT_SECONDS = 10
MOST_ADDRESSES = 4
NAT64 = ipaddress.ip_network("64:ff9b::/96")


class PrivateTargetError(Exception):
    pass


def resolve_public(url: httpx.URL) -> list[str]:
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    except socket.gaierror:
        if settings.HAROCUE_WEBHOOKS_PROXY:  # where only the proxy can look names up, it has to do the refusing
            return []
        raise
    addresses = [str(socket_address[0]) for *_kind, socket_address in found]
    if not settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE and not all(map(_is_public, addresses)):
        raise PrivateTargetError
    return addresses


def check_address(written: str) -> None:
    """Raise `InvalidError` unless this is an http or https URL whose host is public."""
    try:
        url = httpx.URL(written)
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or not 0 < (url.port or 80) < 2**16:
            raise httpx.InvalidURL(written)
        resolve_public(url)
    except (httpx.InvalidURL, UnicodeError):
        raise InvalidError("url", _("Enter an http or https address, with no password in it.")) from None
    except OSError:
        raise InvalidError("url", _("The host name cannot be found. Check its spelling.")) from None
    except PrivateTargetError:
        message = _("This is a private address. To allow those, set HAROCUE_WEBHOOKS_ALLOW_PRIVATE on the server.")
        raise InvalidError("url", message) from None


def post(url: httpx.URL, body: str, headers: dict[str, str]) -> httpx.Response:
    """POST to the first of the checked IP addresses that connects. Follows no redirect, and reads no body."""
    hosts, proxy = resolve_public(url)[:MOST_ADDRESSES], settings.HAROCUE_WEBHOOKS_PROXY or None
    *first, last = [url] if proxy else [url.copy_with(host=host) for host in hosts]
    verify = httpx.create_ssl_context()  # which reads SSL_CERT_FILE, while the client reads no proxy variable

    with httpx.Client(trust_env=False, timeout=TIMEOUT_SECONDS, verify=verify, proxy=proxy) as client:

        def send(target: httpx.URL) -> httpx.Response:
            request = client.build_request(
                "POST", target, content=body, headers=headers | {"host": url.netloc.decode()}
            )
            request.extensions["sni_hostname"] = url.raw_host.decode()
            response = client.send(request, stream=True)
            response.close()
            return response

        for target in first:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return send(target)
        return send(last)


def _is_public(written: str) -> bool:
    address = ipaddress.ip_address(written)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)
