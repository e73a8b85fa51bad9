from approvals.judge.interface import Passage


def said(source, *, quote=None, origin="user", speaker=""):
    return [Passage(quote or source, source, origin, speaker)]


def small_talk(sentences):
    return " ".join(f"Parcel {number} was signed for at the side door." for number in range(sentences))
