"""The monthly scorecard: what is counted, the figures made of it, and closing a month."""
