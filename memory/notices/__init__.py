"""Notices on the pages and by e-mail."""
