from approvals.models.calibrations import Calibration
from approvals.models.candidates import Candidate, Exhibit
from approvals.models.conversations import Conversation, Omission, Reading, Turn
from approvals.models.decisions import Action, Decision
from approvals.models.desk import Lease, SecondReview
from approvals.models.imports import Import, ImportBatch, ImportEntry, ImportPreview
from approvals.models.lanes import Lane, LanePause, Overturn, SpotCheck
from approvals.models.removals import RemovalRequest
from approvals.models.rules import Rule

__all__ = [
    "Action",
    "Calibration",
    "Candidate",
    "Conversation",
    "Decision",
    "Exhibit",
    "Import",
    "ImportBatch",
    "ImportEntry",
    "ImportPreview",
    "Lane",
    "LanePause",
    "Lease",
    "Omission",
    "Overturn",
    "Reading",
    "RemovalRequest",
    "Rule",
    "SecondReview",
    "SpotCheck",
    "Turn",
]
