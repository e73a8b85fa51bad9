"""Lanes and their trust levels, spot checks and overturns."""
