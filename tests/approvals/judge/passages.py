from approvals.judge.interface import Passage


def said(source, *, quote=None, origin="user", speaker=""):
    return [Passage(quote or source, source, origin, speaker)]


def small_talk(sentences):
    return " ".join(f"Parcel {number} was signed for at the side door." for number in range(sentences))


def server_log(lines):
    kinds = [
        "INFO  http GET /api/items/{n} 200 {n}ms",
        "DEBUG cache hit key=item:{n}",
        "INFO  worker job {n} finished in 0.{n}s",
        "WARN  pool {n} of 100 connections in use",
    ]
    return "\n".join(f"2025-05-06T10:{n % 60:02}:11Z {kinds[n % 4].format(n=n + 7)}" for n in range(lines))
