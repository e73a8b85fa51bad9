"""Stored claims: writing, marking, browsing and erasing them."""
