"""Django's own formats write 04月6日, and leave long numbers ungrouped."""

MONTH_DAY_FORMAT = "n月j日"
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
