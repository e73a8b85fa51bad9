"""Version numbers, in which 3.10 is not 3.1."""

import re
from decimal import Decimal

from memory.wording.details import Detail
from memory.wording.names import PRODUCTS
from memory.wording.words import END, START, join_any_of

_NUMBER = rf"\d{{1,9}}(?:\.\d{{1,9}}){{0,4}}+(?:\.x|-?(?:alpha|beta|rc)\.?\d{{0,3}})?{END}(?!%)"
_VERSION = re.compile(
    rf"{START}(?:(?P<product>{join_any_of(' '.join(PRODUCTS))})(?: (?:version |to |is |from )?|[@:]|[=>~]=|(?=\d))\^?"
    rf"|(?P<said>version:? |ver\.? ))(?P<named>v?{_NUMBER})"
    rf"|(?:(?<=版本)|(?<=版本[ 是为:])|(?<=版本[是为] )|(?<=[a-z][=>~]=)|(?<=[a-z]@))(?P<marked>v?{_NUMBER})"
    rf"|{START}(?<!\.)(?P<plain>(?:v|(?=\d+\.(?:\d+\.[\dx]|x))){_NUMBER})",
    re.IGNORECASE | re.ASCII,
)
_COUNTED = re.compile(
    r" ?(?:[ap]m\b|[kmg]b\b|(?!is|was|has|as|uses|runs)[a-z]+s\b|[个台次天秒分点月年])|:\d", re.IGNORECASE
)


def read_versions(text: str) -> list[Detail]:
    found = []
    for match in _VERSION.finditer(text):
        group = str(match.lastgroup)
        written = match[group]
        if written.isdigit() and match["product"] and (len(written) > 3 or _COUNTED.match(text, match.end())):
            continue  # "Redis 6379", "Kafka 3 brokers"
        subject = (match["product"] or "").lower()[:4]  # Node and Node.js, Postgres and PostgreSQL
        parts = re.findall(r"\d+|alpha|beta|rc", written.lower())
        reading = {f"version part {place}": part.lstrip("0") for place, part in enumerate(parts)}
        plain = written.lstrip("vV")
        figures = (Decimal(plain),) if re.fullmatch(r"\d+(?:\.\d*[1-9]|\.0)?", plain) else ()
        if len(parts) == 4 and group == "plain" and plain == written:
            found.append(Detail("number", written, match.start(group), ({"address": written},), ("address",)))
        else:
            found.append(Detail("version", written, match.start(group), (reading,), ("version",), figures, subject))
    return found
