"""Sending a line of text to Slack, Teams, Feishu and the like, through Apprise."""

import re
from urllib.parse import parse_qs, urlsplit

import httpx
from apprise import Apprise, AppriseAsset, NotifyBase
from django.conf import settings
from django.utils.translation import gettext as _

from memory.core.addresses import PrivateTargetError, check_address, resolve_public
from memory.core.errors import InvalidError

# Apprise can also run programs, write to the system log and open raw sockets, so its services are allowlisted.
VENDOR_SCHEMES = {"slack", "feishu", "lark", "dingtalk", "wecombot", "discord", "gchat", "tgram"}
OWN_HOST_SCHEMES = {"workflow", "workflows", "mmost", "mmosts"}
# Other options can read a local file (`template`), follow redirects or skip the certificate check.
OPTIONS = {"access_token", "api-version", "channel", "key", "sig", "sp", "sv", "to", "token"}
# The addresses that these services show, which Apprise knows only in its own form.
PASTED_FORMS = {
    r"https://open\.feishu\.cn/open-apis/bot/v2/hook/([\w-]+)/?": r"feishu://\1",
    r"https://oapi\.dingtalk\.com/robot/send\?access_token=(\w+)": r"dingtalk://\1",
    r"https://([\w.:-]+)/hooks/(\w{26})": r"mmosts://\1/\2",
}
# A name such as "@everyone" or "<!channel>" must stay text.
INERT = str.maketrans("@<>[]", "＠‹›［］")
ASSET = AppriseAsset(app_id="HaroCue", app_desc="HaroCue", image_url_mask="", image_url_logo="", http_redirects=False)


def load_service(url: str) -> NotifyBase:
    """Parse an incoming-webhook address or an Apprise URL. Raises `InvalidError` for any that may not be used."""
    for pasted, own_form in PASTED_FORMS.items():
        if found := re.fullmatch(pasted, url):
            url = found.expand(own_form)
    service = Apprise.instantiate(url, asset=ASSET) if _is_allowed(url) else None
    if service is None or _get_scheme(service) not in VENDOR_SCHEMES | OWN_HOST_SCHEMES:
        raise InvalidError(
            "url", _("Paste the incoming-webhook address of one of the services listed, with no options added.")
        )
    # Apprise looks the name up again. Over TLS, a name that has turned private by then fails the certificate check.
    if _get_scheme(service) == "mmost" and not settings.HAROCUE_WEBHOOKS_ALLOW_PRIVATE:
        raise InvalidError("url", _("Use an encrypted address: mmosts:// or https://."))
    return service


def check_service(url: str) -> str:
    """Return the service's name, or raise `InvalidError`."""
    service = load_service(url)
    if _get_scheme(service) in OWN_HOST_SCHEMES:
        check_address(f"https://{service.host}")
    return "Microsoft Teams" if _get_scheme(service).startswith("workflow") else str(service.service_name)


def send_text(url: str, text: str, link: str) -> bool:
    """Return whether the service accepted the message."""
    try:
        service = load_service(url)
        if _get_scheme(service) in OWN_HOST_SCHEMES and not resolve_public(httpx.URL(f"https://{service.host}")):
            return False
    except (InvalidError, PrivateTargetError, OSError):
        return False
    return bool(Apprise(service, asset=ASSET).notify(f"{text.translate(INERT)}\n{link}", body_format="text"))


def _is_allowed(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    has_known_options = parse_qs(parts.query.replace(";", "&"), keep_blank_values=True).keys() <= OPTIONS
    return has_known_options and not parts.fragment and parts.scheme in {"https", *VENDOR_SCHEMES, *OWN_HOST_SCHEMES}


def _get_scheme(service: NotifyBase) -> str:
    return str(service.url()).partition(":")[0]  # type: ignore[no-untyped-call]
