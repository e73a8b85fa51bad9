from audit.models.drills import Drill, Trial
from audit.models.incidents import Clearance, Demotion, Incident, Report
from audit.models.scorecard import ClosedMonth, Sheet, SignOff
from audit.models.ledger import Seal, Verification

__all__ = ["Seal", "Verification", "Clearance", "ClosedMonth", "Demotion", "Drill", "Incident", "Report", "Sheet", "SignOff", "Trial"]
