"""Fitting the judge's thresholds to what each org's reviewers decided."""
