"""Every number and date that a person reads, in their language.

Babel is imported on first use, since most page loads need none of it.
"""

import math
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from reglesdor.i18n import _, language, ngettext, spoken


class Symbols(NamedTuple):
    decimal: str
    thousands: str
    percent: str  # with any space before it


@cache
def symbols(code: str) -> Symbols:
    """Of any language, for a pack's numbers, which do not follow the screen's."""
    from babel import Locale, numbers

    locale = Locale.parse(spoken(code).locale)
    found = (
        numbers.get_decimal_symbol(locale),
        numbers.get_group_symbol(locale),
        locale.percent_formats[None].suffix[0] or "%",
    )
    return Symbols(*map(_printable, found))


def truth(value: bool, code: str) -> str:
    true, false = spoken(code).true_false
    return true if value else false


def number(value: float, decimals: int = 0, *, padded: bool = False) -> str:
    """With at most `decimals` decimals, or exactly that many if `padded`."""
    from babel.numbers import format_decimal

    pattern = "#,##0." + ("0" if padded else "#") * decimals
    rounded = round(float(value), decimals) + 0.0  # the sum turns -0 into 0
    return _printable(format_decimal(rounded, pattern, locale=_locale()))


def signed(score: int) -> str:
    return str(score).replace("-", "−")


def percent(rate: float, decimals: int = 0, *, padded: bool = False) -> str:
    if math.isnan(rate):
        return "—"
    return number(100 * rate, decimals, padded=padded) + symbols(language()).percent


def interval(low: float, high: float) -> str:
    return "—" if math.isnan(low) else _("{low} à {high}").format(low=round(low * 100), high=percent(high))


def change(difference: float) -> str:
    """Between two rates, in signed points. A fraction of a point keeps a decimal, so that its sign shows."""
    size = abs(100 * difference)
    text = number(size, 0 if size >= 1 else 1)
    return text if text == "0" else ("+" if difference > 0 else "−") + text


def points(difference: float) -> str:
    if math.isnan(difference):
        return "—"
    return ngettext("{n}\u00a0point", "{n}\u00a0points", round(100 * difference)).format(n=change(difference))


def change_interval(low: float, high: float) -> str:
    return "—" if math.isnan(low) else _("{low} à {high}").format(low=change(low), high=change(high))


def out_of(right: int, asked: int) -> str:
    return _("{right} sur {asked}").format(right=number(right), asked=number(asked)) if asked else "—"


def countdown(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def day(value: date) -> str:
    if value.day == 1:  # Babel has no ordinals
        return _("1er {month}").format(month=_spelled(value, "MMMM y"))
    return _spelled(value, "long")


def month(value: date) -> str:
    return _spelled(value, "MMM y")


def short_day(value: date) -> str:
    """The same in every language, since forms read it back."""
    return f"{value:%d/%m/%Y}"


def time_of_day(value: datetime) -> str:
    return _("{hour} h {minute}").format(hour=f"{value:%H}", minute=f"{value:%M}")


def moment(value: datetime) -> str:
    return _("{day} à {time}").format(day=short_day(value), time=time_of_day(value))


def file_stamp(value: datetime) -> str:
    """For a file's name: it sorts by date, and Windows accepts it."""
    return f"{value:%Y-%m-%d-%Hh%M}"


def _spelled(value: date, pattern: str) -> str:
    from babel.dates import format_date

    return _printable(format_date(value, pattern, locale=_locale()))


def _locale() -> str:
    return spoken(language()).locale


def _printable(text: str) -> str:
    """Not every font has the narrow no-break space."""
    return text.replace("\u202f", "\u00a0")
