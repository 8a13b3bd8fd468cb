"""Figures and names in the reader's language, for the charts and for the text around them."""

import math
from datetime import date

from babel.dates import format_date
from babel.numbers import format_decimal

from reglesdor.i18n import _, language


def _locale() -> str:
    return {"en": "en_GB"}.get(language(), language())


def number(value: float, decimals: int = 0) -> str:
    # Not every font has the narrow space that French puts between thousands.
    return format_decimal(round(float(value), decimals) + 0.0, locale=_locale()).replace("\u202f", "\u00a0")


def percent(rate: float) -> str:
    if math.isnan(rate):
        return "—"
    return f"{round(rate * 100)}" + ("\u00a0%" if language() == "fr" else "%")


def interval(low: float, high: float) -> str:
    return "—" if math.isnan(low) else _("{low} à {high}").format(low=round(low * 100), high=percent(high))


def out_of(right: int, asked: int) -> str:
    return _("{right} sur {asked}").format(right=number(right), asked=number(asked)) if asked else "—"


def day(value: date) -> str:
    text = format_date(value, "long", locale=_locale())
    return f"1er{text[1:]}" if value.day == 1 and language() == "fr" else text


def month(value: date) -> str:
    return format_date(value, "MMM y", locale=_locale())


def site(name: str) -> str:
    return name or _("Site non précisé")
