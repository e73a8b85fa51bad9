"""People's decisions on candidates."""
