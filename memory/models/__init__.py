from memory.models.accounts import Account, Identity, Invitation, OAuthClient, PersonalLink, Token
from memory.models.claims import BarredPassage, Citation, Claim, Entity, Mark, Relation, Tombstone
from memory.models.events import Event, Note
from memory.models.evidence import Evidence
from memory.models.groups import OrgGroup
from memory.models.notices import Channel, ChannelPost, Notice
from memory.models.recalls import Exposure, Recall
from memory.models.scopes import AccountGrant, GroupGrant, Role, Scope
from memory.models.search import IndexEntry, Shelf

__all__ = [
    "Account",
    "AccountGrant",
    "BarredPassage",
    "Channel",
    "ChannelPost",
    "Citation",
    "Claim",
    "Entity",
    "Event",
    "Evidence",
    "Exposure",
    "GroupGrant",
    "Identity",
    "IndexEntry",
    "Invitation",
    "Mark",
    "Note",
    "Notice",
    "OAuthClient",
    "OrgGroup",
    "PersonalLink",
    "Recall",
    "Relation",
    "Role",
    "Scope",
    "Shelf",
    "Token",
    "Tombstone",
]
