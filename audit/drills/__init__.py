"""Drills: known attacks and their benign look-alikes, put through the real gates."""
