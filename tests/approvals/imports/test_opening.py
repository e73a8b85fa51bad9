import io
import tracemalloc
import zipfile

import pytest

from approvals.imports.readers import limits, open_source
from memory.core.errors import InvalidError, TooLargeError
from tests.approvals.imports.files import Read, as_file, workbook

RULES = "text\n发布前先跑测试\nUse the café's till\n"


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_is_read_once_it_is_named(encoding):
    assert Read("a.csv", RULES.encode(encoding), encoding=encoding).texts == RULES.splitlines()[1:]
    with pytest.raises(InvalidError, match=r"not UTF-8 text\. Name its encoding"):
        Read("a.csv", RULES.encode(encoding))


def test_utf_16_that_happens_to_be_valid_utf_8_is_not_misread():
    with pytest.raises(InvalidError, match="Name its encoding"):
        Read("a.md", "- Pin versions".encode("utf-16-le"))


@pytest.mark.parametrize("encoding", ["klingon", "zlib", "utf\0"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(InvalidError, match=r"^encoding:"):
        Read("a.csv", RULES, encoding=encoding)


def test_an_unknown_kind_of_file_is_refused_with_the_known_ones():
    with pytest.raises(InvalidError, match="must end in one of: md"):
        Read("rules.pdf", RULES)


def test_a_workbook_is_measured_once_unpacked():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.MAX_BYTES + 1))
    with pytest.raises(TooLargeError, match="once unpacked"):
        Read("a.xlsx", packed.getvalue())


def test_a_flood_of_empty_lines_is_refused():
    with pytest.raises(TooLargeError, match="lines"):
        Read("a.md", "\n" * (limits.MAX_LINES + 1))


@pytest.mark.parametrize(
    ("name", "opening", "entry", "closing"),
    [
        ("a.md", "", "- {}\n", ""),
        ("a.csv", "text\n", "{}\n", ""),
        ("a.jsonl", "", '{{"text": "{}"}}\n', ""),
        ("a.json", '{"results": [', '{{"memory": "{}"}},', '{"memory": "Last"}]}'),
    ],
)
def test_ten_times_the_entries_take_no_more_memory(name, opening, entry, closing):
    def peak(count):
        file = as_file(opening + entry.format("Keep the receipts for seven years. " * 6) * count + closing)
        tracemalloc.start()
        with open_source(file, name) as source:
            assert sum(1 for _ in source.read()) >= count
        _now, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(5000) < 1.5 * peak(500)


@pytest.mark.parametrize("name", ["a.md", "a.xlsx"])
def test_the_slow_formats_are_counted_before_they_are_parsed(monkeypatch, name):
    def file_of(count):
        return workbook([["Title"], ["text"], *[["Use a"]] * count]) if name == "a.xlsx" else "- Use a\n" * count

    monkeypatch.setattr(limits, "MAX_ENTRIES", 3)
    assert len(Read(name, file_of(3)).entries) == 3
    with pytest.raises(TooLargeError, match="100,000"):
        Read(name, file_of(4))


def test_a_table_full_of_open_quotes_is_refused():
    with pytest.raises(InvalidError, match="left open all through"):
        Read("a.csv", "text,type\n" + 'a","\n' * 3000)
