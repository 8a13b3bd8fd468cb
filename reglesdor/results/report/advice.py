"""Findings as sentences, each with its action."""

from __future__ import annotations

from typing import Any, NamedTuple

import pandas as pd

from reglesdor.i18n import N_, _, formatting, ngettext
from reglesdor.results.report.blocks import beginning, clipped, named, titled
from reglesdor.results.result_set import Results

_MOMENTS = {
    "first": N_("Au premier essai"),
    "closing": N_("En manche finale"),
    "all": N_("Sur l’ensemble des cartes posées"),
}

# kind: the heading, the fact, the action
_ADVICE = {
    "overall": (
        N_("Reprendre l’ensemble des règles"),
        N_("{moment}, {rate} de bonnes réponses ({count}) : moins d’une sur deux."),
        N_(
            "Vérifiez que les cartes disent la même chose que vos consignes, "
            "puis reprenez une règle par mois en « Quart d’heure sécurité »."
        ),
    ),
    "rule": (
        N_("Retravailler la règle {rule}, « {title} »"),
        N_("{moment}, {rate} de bonnes réponses ({count}), contre {others} pour les autres règles."),
        N_("Faites-en le thème du prochain « Quart d’heure sécurité », dans l’onglet « Jouer »."),
    ),
    "site": (
        N_("Accompagner le site « {site} »"),
        N_("{moment}, {rate} de bonnes réponses ({count}), contre {others} ailleurs sur les mêmes cartes."),
        N_("Parlez-en avec son animateur : le public ou la façon de juger peuvent aussi expliquer l’écart."),
    ),
    "card": (
        N_("Relire une carte de la règle {rule}, « {title} »"),
        N_(
            "« {question} » {moment}, {rate} de bonnes réponses ({count}), "
            "contre {others} pour les autres cartes de la règle."
        ),
        N_("Vérifiez l’énoncé et la réponse attendue. S’ils sont justes, c’est un point à enseigner."),
    ),
    "rule_at_site": (
        N_("Retravailler la règle {rule}, « {title} », sur le site « {site} »"),
        N_("{moment}, {rate} de bonnes réponses ({count}), contre {others} ailleurs sur les mêmes cartes."),
        N_(
            "Tenez-y un « Quart d’heure sécurité » sur cette règle, et demandez si une habitude la contredit."
        ),
    ),
    "unexplained": (
        N_("Mener le débriefing jusqu’au bout"),
        N_(
            "La règle {rule}, « {title} », est restée sans explication "
            "dans {lacking} parties terminées sur {n}."
        ),
        N_("Gardez quelques minutes après la partie pour expliquer les règles qui n’ont pas été vues."),
    ),
}


class Advice(NamedTuple):
    heading: str
    fact: str
    action: str


def advise(found: pd.DataFrame, results: Results) -> list[Advice]:
    """One for each thing to act on, in the order of `findings`."""
    # A rule that two packs share is one thing to act on, and so are all the rules left unexplained.
    rows = found.drop_duplicates(["kind", "title", "site", "wording"]).to_dict("records")
    more = [row for row in rows if row["kind"] == "unexplained"][1:]
    rules = [titled(row) for row in sorted(more, key=lambda row: row["rule"])]
    also = ngettext(
        "Même constat pour la règle {rules}.", "Même constat pour les règles {rules}.", len(rules)
    )
    advice = []
    for row in rows:
        heading, fact, action = _word(row, results)
        if row["kind"] == "unexplained" and more:
            fact += " " + also.format(rules=named(rules))
        if not any(row is other for other in more):
            advice.append(Advice(heading, fact, action))
    return advice


def _word(finding: dict[Any, Any], results: Results) -> Advice:
    questions = results.cards.loc[results.cards["wording"] == finding["wording"], "question"]
    values = finding | {
        "moment": _(_MOMENTS.get(finding["evidence"], _MOMENTS["first"])),
        "rate": formatting.percent(finding["rate"]),
        "others": formatting.percent(finding["others"]),
        "count": formatting.out_of(finding["correct"], finding["n"]),
        "lacking": finding["n"] - finding["correct"],
        "question": beginning(next(iter(questions), ""), 150),
        "title": beginning(str(finding["title"]), 80),
        "site": clipped(str(finding["site"]), 60),
    }
    return Advice(*(_(text).format_map(values) for text in _ADVICE[finding["kind"]]))
