"""From a suspect to a settled incident: quarantine, trace, settle, learn."""
