from django import template
from django_stubs_ext import StrOrPromise

from audit.scorecard import charts
from audit.scorecard.labels import LABELS, SAMPLES, format_figure
from audit.scorecard.metrics import METRICS

register = template.Library()
register.filter("shown_as", format_figure)
register.filter("trend_chart", charts.draw_trend)
register.filter("waterfall", charts.draw_waterfall)


@register.filter
def figure_label(name: str) -> StrOrPromise:
    return LABELS[name]


@register.filter
def metric_meaning(name: str) -> StrOrPromise:
    return METRICS[name].meaning


@register.filter
def counted_as(n: int, name: str) -> str:
    return SAMPLES[name] % {"n": n}
