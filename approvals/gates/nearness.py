"""How near two texts must be for the judge to compare them."""

# True contradictions have been seen at a cosine of 0.28; the same thing in other words lies far closer.
RELATED = 0.25
SAME_TOPIC = 0.55
SHARED_WORDS = 0.4
VERY_NEAR = 0.7
STANDS_OUT = 0.1  # by this much a real rival is as a rule nearer than the last of the nearest few
