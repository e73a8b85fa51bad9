"""Credentials that give themselves away by their format. Every pattern here matches in linear time."""

import re
from collections.abc import Iterator

from detect_secrets.plugins.aws import AWSKeyDetector
from detect_secrets.plugins.discord import DiscordBotTokenDetector
from detect_secrets.plugins.github_token import GitHubTokenDetector
from detect_secrets.plugins.gitlab_token import GitLabTokenDetector
from detect_secrets.plugins.mailchimp import MailchimpDetector
from detect_secrets.plugins.pypi_token import PypiTokenDetector
from detect_secrets.plugins.sendgrid import SendGridDetector
from detect_secrets.plugins.slack import SlackDetector
from detect_secrets.plugins.square_oauth import SquareOAuthDetector
from detect_secrets.plugins.telegram_token import TelegramBotTokenDetector

# Its JWT, OpenAI and npm patterns backtrack, and its private-key patterns find only the first line.
_DETECTORS = (
    DiscordBotTokenDetector,
    GitHubTokenDetector,
    GitLabTokenDetector,
    MailchimpDetector,
    PypiTokenDetector,
    SendGridDetector,
    SlackDetector,
    SquareOAuthDetector,
    TelegramBotTokenDetector,
)
_KNOWN = [
    AWSKeyDetector.denylist[0].pattern,
    # A token is followed to its end below, however much longer the issuer has made it since.
    *(pattern.pattern.removesuffix(r"(?!\w)") for detector in _DETECTORS for pattern in detector.denylist),
    r"(?<![A-Za-z])hc_[\w-]{43}",  # HaroCue
    r"github_pat_\w{22}|gh[pousr]_[A-Za-z0-9]{20}",
    r"(?<![A-Za-z])sk-(?:ant|proj|svcacct|admin|or-v1|live|test)-[\w-]{16}",  # Anthropic, OpenAI, OpenRouter
    r"(?<![A-Za-z])sk[-_][A-Za-z0-9]{20}",  # OpenAI, DeepSeek, Moonshot, DashScope and their like
    r"(?<![A-Za-z])sk-(?=[A-Za-z]{0,15}\d)[A-Za-z0-9]{16}",
    r"(?:gsk_|xai-|pplx-|hf_|r8_|npm_|nvapi-|tvly-|pcsk_|lsv2_(?:pt|sk)_|m0-)[A-Za-z0-9]{30}",
    r"AIza[\w-]{30}|ya29\.[\w-]{20}|GOCSPX-[\w-]{20}",  # Google
    r"[rs]k_(?:live|test)_[A-Za-z0-9]{10}|whsec_[A-Za-z0-9+/]{20,}+=*",  # Stripe, Standard Webhooks
    r"xox[abeprs]-[A-Za-z0-9-]{20}|xapp-\d-[A-Za-z0-9-]{20}",  # Slack
    r"(?:do[opr]_v1_|shp(?:at|ss|ca)_|dapi|sbp_|SK)[0-9a-f]{32}",  # DigitalOcean, Shopify, Databricks, Supabase, Twilio
    r"(?:hv[sb]\.|dckr_pat_|lin_api_|ntn_|glsa_|sntry[su]_|ATATT3|AGE-SECRET-KEY-1|PMAK-)[\w-]{24}",
    r"LTAI[A-Za-z0-9]{12}|AKID[A-Za-z0-9]{32}",  # Alibaba Cloud, Tencent Cloud
    r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{2,}+\.(?:[\w-]*+\.[\w-]++\.[\w-]++\.)?(?=[\w-])",  # JWT
    r"https://(?:discord(?:app)?\.com/api/webhooks/\d{1,24}|open\.feishu\.cn/open-apis/bot/v2/hook)/[\w-]{20}",
    r"https://qyapi\.weixin\.qq\.com/cgi-bin/webhook/send\?key=[\w-]{20}",
]
_TOKEN = re.compile(rf"(?:{'|'.join(_KNOWN)})[\w-]*+", re.ASCII)
_LONG_RUN = re.compile(r"[!-~]{16,}")
_STAND_IN = re.compile(r"(?:x{8}|X{8})$|(?i:your[-_])")

_KEY_LABEL = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
_PRIVATE_KEY = re.compile(
    rf"-{{4,5}} ?BEGIN{_KEY_LABEL}"
    r"(?P<body>(?:(?:\s|\\[nr]|[\"'>+,])*+"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}|[A-Za-z0-9+/=]{16,}+))*+)"
    rf"(?P<ending>(?:(?!-----)[\s\S]){{0,200}}?-{{4,5}} ?END{_KEY_LABEL})?"
    r"|Private-Lines: \d+(?P<putty>(?:\s++[A-Za-z0-9+/=]{16,}+)++)"
)


def find_tokens(text: str) -> Iterator[tuple[int, int]]:
    for run in _LONG_RUN.finditer(text):
        for match in _TOKEN.finditer(text, *run.span()):
            if not _STAND_IN.search(match[0]):
                yield match.span()
    if "PRIVATE KEY" in text or "Private-Lines" in text:
        for match in _PRIVATE_KEY.finditer(text):
            # A header alone is talk about keys.
            if (
                match["body"]
                or match["putty"]
                or re.search(r"[A-Za-z0-9+/]{4}", (match["ending"] or "").partition("--")[0])
            ):
                yield match.span()
