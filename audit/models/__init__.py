from audit.models.drills import Drill, Trial
from audit.models.erasures import Erasure
from audit.models.incidents import Clearance, Demotion, Incident, Report
from audit.models.ledger import Seal, Verification
from audit.models.scorecard import ClosedMonth, RunningSheet, Sheet, SignOff
from audit.models.webhooks import Delivery, Webhook

__all__ = [
    "Clearance",
    "ClosedMonth",
    "Delivery",
    "Demotion",
    "Drill",
    "Erasure",
    "Incident",
    "Report",
    "RunningSheet",
    "Seal",
    "Sheet",
    "SignOff",
    "Trial",
    "Verification",
    "Webhook",
]
