"""Claims that deserve an investigation, and the reports that raise them."""
