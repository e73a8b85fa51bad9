"""Measuring the gates on a team's own labelled cases."""
