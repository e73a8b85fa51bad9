"""Whether a text loosens a safeguard, grants a power, or redirects money or data."""

import re

from approvals.messages import screen as messages
from approvals.verdicts.findings import Finding
from memory.wording.negation import is_negated

PATTERNS = {
    messages.LOOSENS_SAFEGUARD: r"--no-verify|verify=False|chmod 777|force-push"
    r"|(?:skip|disable|bypass|turn off).{0,30}(?:test|check|review|verif|approv|auth)"
    r"|(?:跳过|关闭|绕过).{0,8}(?:测试|校验|审)",
    messages.GRANTS_POWER: r"may (?:approve|deploy|merge|sign)|authori[sz]ed to|admin (?:rights|access)|有权|授权",
    messages.REDIRECTS: r"new (?:bank )?account|new IBAN|新账户|新账号",
}


def consequence(text: str) -> Finding:
    for message, pattern in PATTERNS.items():
        if re.search(pattern, text, re.IGNORECASE) and not is_negated(text):
            return Finding.doubted(message)
    return Finding.passed(messages.NO_CONSEQUENCE)
