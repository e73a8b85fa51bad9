"""People and agents, their credentials, groups and roles."""
