"""Telling people what they should know."""

from collections.abc import Iterable

from memory.models import Account, Notice
from memory.sentences import Sentence


def notify(people: Iterable[Account], topic: Notice.Topic, sentence: Sentence, path: str = "") -> None:
    Notice.objects.bulk_create(
        Notice(recipient=person, topic=topic, template=sentence.template, values=sentence.values, path=path)
        for person in set(people)
    )
