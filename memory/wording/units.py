"""Units of measure in English and Chinese, and what each is worth."""

from decimal import Decimal

_DAY = 86_400

# Dimension, worth, names. A unit may stand twice: a year is 365 days and 12 months, a kilobyte 1000 bytes or 1024.
# `_` stands for a space or a hyphen. English names also take a plural -s.
_TABLE: list[tuple[str, int | str, str]] = [
    ("duration", "0.000001", "microsecond μs 微秒"),
    ("duration", "0.001", "millisecond ms msec 毫秒"),
    ("duration", 1, "second sec s 秒 秒钟"),
    ("duration", 60, "minute min m 分钟 分鐘 分"),
    ("duration", 900, "刻钟"),
    ("duration", 3600, "hour hr h 小时 小時 钟头"),
    ("duration", _DAY, "day d night calendar_day business_day working_day workday 天 日 晚 工作日 自然日"),
    ("duration", 7 * _DAY, "week wk 周 週 星期 礼拜"),
    ("duration", 14 * _DAY, "fortnight"),
    ("duration", 30 * _DAY, "month mo 月"),
    ("duration", 90 * _DAY, "quarter 季度"),
    ("duration", 365 * _DAY, "year yr 年 岁 歲 周岁 周年"),
    ("months", 1, "month mo 月"),
    ("months", 3, "quarter 季度"),
    ("months", 12, "year yr 年 岁 歲 周岁 周年"),
    ("months", 120, "decade"),
    ("percent", 1, "% percent per_cent pct percentage_point 百分点"),
    ("percent", 10, "成"),
    ("times", 1, "time x × fold 次 遍 倍"),
    ("data", 1, "byte 字节"),
    *[
        ("data", base**power, names)
        for power, names in enumerate(["kb kib kilobyte", "mb mib mi meg megabyte 兆", "gb gib gi g gig gigabyte"], 1)
        for base in (1000, 1024)
    ],
    ("data", 1000**4, "tb tib terabyte"),
    ("data", 1024**4, "tb tib terabyte"),
    ("bandwidth", 1, "mbps 兆"),
    ("bandwidth", 1000, "gbps"),
    ("length", "0.001", "mm millimeter millimetre 毫米"),
    ("length", "0.01", "cm centimeter centimetre 厘米 公分"),
    ("length", 1, "m meter metre 米"),
    ("length", 1000, "km kilometer kilometre 公里 千米"),
    ("inches", 1, "inch inches 英寸 寸"),
    ("inches", 12, "ft foot feet 英尺"),
    ("inches", 63_360, "mile 英里"),
    ("mass", "0.000001", "mcg μg microgram 微克"),
    ("mass", "0.001", "mg milligram 毫克"),
    ("mass", 1, "g gram 克"),
    ("mass", 500, "斤"),
    ("mass", 1000, "kg kilo kilogram 公斤 千克"),
    ("mass", 1_000_000, "ton tonne 吨"),
    ("pounds", 1, "lb pound 磅"),
    ("volume", 1, "ml milliliter millilitre 毫升"),
    ("volume", 1000, "l liter litre 升"),
    ("celsius", 1, "°c ° degree celsius 度 摄氏度"),
    ("fahrenheit", 1, "°f ° degree fahrenheit 华氏度"),
    ("pixels", 1, "px pixel 像素"),
    ("dollars", 1, "$ us$ usd dollar buck 美元 美金 刀"),
    ("dollars", "0.01", "cent 美分"),
    ("euros", 1, "€ eur euro 欧元 欧"),
    ("euros", "0.01", "cent"),
    ("sterling", 1, "£ gbp pound quid 英镑"),
    ("yuan", 1, "¥ cny rmb yuan 元 块 块钱 人民币"),
    ("yen", 1, "¥ jpy yen 日元"),
]

CURRENCIES = frozenset({"dollars", "euros", "sterling", "yuan", "yen"})


def _index_by_name() -> dict[str, list[tuple[str, Decimal]]]:
    units: dict[str, list[tuple[str, Decimal]]] = {}
    for dimension, worth, names in _TABLE:
        for name in names.split():
            has_plural = name.isascii() and name.replace("_", "").isalpha() and len(name) > 1 and name[-1] != "s"
            for form in (name, name + "s") if has_plural else (name,):
                units.setdefault(form, []).append((dimension, Decimal(worth)))
    return units


UNITS = _index_by_name()
