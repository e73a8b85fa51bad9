from audit.models.incidents import Clearance, Demotion, Incident, Report

__all__ = ["Clearance", "Demotion", "Incident", "Report"]
