"""Which column of a table, or key of a JSON object, holds what."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from approvals.imports.readers.records import BadRow, FileRecord, is_blank, normalize_field_name
from approvals.messages import imports as problems
from memory.scopes.unnamed import PREFIXES
from memory.wording.words import join_any_of


class Use(models.TextChoices):
    TEXT = "text", _("The memory's text")
    USER = "user", _("Whose memory it is")
    SUBJECT = "subject", _("Whom or what it is about")
    TYPE = "type", _("Type")
    VALID_FROM = "valid_from", _("Valid from")
    VALID_UNTIL = "valid_until", _("Valid until")
    CREATED_AT = "created_at", _("First noted")
    IGNORE = "ignore", _("Leave out")


# Where several are present, the first is taken.
NAMES = {
    Use.TEXT: "text memory memory_text content rule statement note notes 文本 记忆 记忆内容 内容 规则",
    Use.USER: "user user_id userid user_name username 用户id 用户 用户名",
    Use.SUBJECT: "subject",
    Use.TYPE: "type memory_type 类型",
    Use.VALID_FROM: "valid_from validfrom 生效日期 生效时间",
    Use.VALID_UNTIL: "valid_until validuntil valid_to expires_at expires expiry expiry_date 失效日期 失效时间 过期时间",
    Use.CREATED_AT: "created_at createdat 创建时间",
}
USES = {name: use for use, names in NAMES.items() for name in names.split()}
# Keys of exports, which are read under these names alone.
FIXED = frozenset({"entities", "mechanism", "grade", "metadata", "evidence", "expiration_date", *PREFIXES})

_PEOPLE = join_any_of("""
    account actor assignee author buyer caller candidate client colleague contact customer employee guest human lead
    learner member owner participant patient person people player resident sender speaker staff student subscriber
    tenant user visitor
""")
_PEOPLE_IN_CHINESE = join_any_of(
    "姓名 名字 昵称 用户 客户 顾客 员工 患者 病人 会员 成员 学生 学员 作者 账号 帐号 邮箱 手机 电话 工号 学号"
)
NAMES_PEOPLE = re.compile(
    rf"(?:\w+\.)?(?:(?:first|last|full|given|family|display|nick|sur|real)?_?names?|(?:\w+_)?{_PEOPLE}s?"
    r"(?:_?(?:id|name|email|no|number|key|ref|uuid|#))?|e_?mail(?:_address)?|phone(?:_number)?|mobile|login|handle|uid"
    rf"|who|whose|about|belongs_to|\w+ed_(?:by|to)|\w{{0,2}}{_PEOPLE_IN_CHINESE}\w{{0,3}}|\w{{1,3}}[人者]|谁)(?:_?\(.*\))?"
)
EMAIL = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+")
PERSONAL_SCOPE = re.compile(r"user:[^/]+/(.+)", re.DOTALL)


@dataclass(frozen=True)
class Columns:
    """`chosen` is what the person who imports has said. The other columns are known by their names."""

    chosen: Mapping[str, Use] = field(default_factory=dict)

    @classmethod
    def from_labels(cls, chosen: Mapping[str, Use]) -> "Columns":
        return cls({normalize_field_name(label): use for label, use in chosen.items()})

    def uses(self, names: Iterable[str]) -> dict[str, Use]:
        present = set(names)
        uses = {name: use for name, use in self.chosen.items() if name in present}
        for name, use in USES.items():
            # Beside "role", "content" is a turn of a chat and no memory.
            is_chat = name == "content" and "role" in present
            if name in present and use not in uses.values() and not is_chat:
                uses.setdefault(name, use)
        return uses

    def apply(self, record: FileRecord) -> FileRecord | BadRow:
        """The record with our names for its fields."""
        if not record.labels:
            return record
        cells = map_cells(record)
        fields = {name: cells[name] for name in FIXED.difference(self.chosen) if name in cells}
        for name, use in self.uses([*record.labels, *cells]).items():
            if use != Use.IGNORE and name in cells and fields.setdefault(use.value, cells[name]) != cells[name]:
                return BadRow(record.place, problems.TWIN_COLUMNS())
        # Our own exports say whose a memory is by its scope.
        if "scope" not in self.chosen and (person := PERSONAL_SCOPE.fullmatch(str(cells.get("scope")))):
            fields.setdefault(Use.USER.value, person[1])
        # A chat with no user was still somebody's.
        if "run_id" in fields and "memory" in cells and "app_id" not in cells:
            fields.setdefault(Use.USER.value, f"{PREFIXES['run_id']}{fields['run_id']}")
        return replace(record, fields=fields)

    def unexplained_people(self, record: FileRecord) -> Iterator[str]:
        """The columns that may name the person whose memory this is, where nothing else does."""
        cells = map_cells(record)
        uses = self.uses([*record.labels, *cells])
        if "evidence" in cells or any(use == Use.USER and name in cells for name, use in uses.items()):
            return
        for name, value in cells.items():
            may_name = NAMES_PEOPLE.fullmatch(name[:100]) or (isinstance(value, str) and EMAIL.fullmatch(value[:200]))
            if may_name and name not in uses and not isinstance(value, bool | dict):
                yield name


def map_cells(record: FileRecord) -> dict[str, Any]:
    """Its filled fields, and those one level down as `metadata.user_id`."""
    nested = {
        f"{name}.{normalize_field_name(key)}": value
        for name, inner in record.fields.items()
        if isinstance(inner, dict)
        for key, value in inner.items()
        if not is_blank(value)
    }
    return record.fields | nested
