"""Do they remember, and what should each site take next? Both need a site's whole history."""

import pandas as pd

from reglesdor.game.due import Reason
from reglesdor.i18n import _, formatting
from reglesdor.results import analysis
from reglesdor.results.findings import retention_sentence
from reglesdor.results.report.blocks import (
    FRAGILE,
    TITLE_LENGTH,
    Answer,
    Aside,
    Blocks,
    Figure,
    Listing,
    Reasoned,
    Row,
    beginning,
    count,
    percent_axis,
    rate_dot,
    records,
    rule_name,
)
from reglesdor.results.result_set import Results


def answer(history: Results, filtered: bool) -> Answer:
    whole = _("Calculé sur toutes les séances des sites choisis, quels que soient les autres filtres.")
    return Answer(
        _("Que retiennent-ils ?"),
        "",
        [retention_sentence(history)],
        whole if filtered else "",
        list(_detail(history)),
        _("Ce qui reste avec le temps"),
    )


def _detail(history: Results) -> Blocks:
    bands = [row for row in records(analysis.retention(history)) if pd.notna(row["rate"])]
    if len(bands) < 2:
        return
    rows = [
        (
            _delay(row),
            rate_dot(row) or "",
            Figure(formatting.percent(row["rate"]) + (FRAGILE if row["small"] else "")),
            Figure(formatting.interval(row["low"], row["high"])),
            count(row["n"]),
        )
        for row in bands
    ]
    title = _("Réussite selon le temps écoulé depuis que le site a abordé la règle")
    yield Listing(
        title, (_("Délai"), percent_axis(), _("Réussite"), _("Fourchette à 95 %"), _("Réponses")), rows
    )
    yield Aside(
        _(
            "Seule compte la première carte d’une règle, en partie ou en quart d’heure sécurité. On suit des "
            "sites, pas les mêmes personnes. Les taux sont ramenés aux mêmes cartes, aux mêmes sites et à la "
            "même réussite passée, car les règles manquées reviennent plus tôt."
        )
    )


def _delay(row: Row) -> str:
    text: str = _("{first} jours et plus") if pd.isna(row["days_to"]) else _("{first} à {last} jours")
    return text.format(first=row["days_from"], last=row["days_to"])


def next_rules(history: Results) -> dict[str, Reasoned]:
    """By site, the rule that is most due today."""
    first = records(analysis.next_rules(history).drop_duplicates("site"))
    by_number = len(first) > 1 and len({row["pack_id"] for row in first}) == 1  # keeps the rows short
    return {row["site"]: _next_rule(row, by_number) for row in first}


def _next_rule(row: Row, by_number: bool) -> Reasoned:
    number = _("Règle {n}").format(n=row["rule"])
    if pd.isna(row["title"]):
        return Reasoned(number, _why(row))
    if by_number:
        return Reasoned(number, _why(row), rule_name(row))
    return Reasoned(beginning(rule_name(row), TITLE_LENGTH), _why(row))


def _why(row: Row) -> str:
    if row["reason"] == Reason.NEVER_COVERED:
        return _("jamais abordée")
    day = formatting.short_day(row["last_covered"])
    if row["reason"] == Reason.MISSED:
        text = _("manquée {wrong} fois sur {n}, abordée le {day}")
        return text.format(wrong=round(row["n"] * (1 - row["rate"])), n=row["n"], day=day)
    return _("abordée pour la dernière fois le {day}").format(day=day)
