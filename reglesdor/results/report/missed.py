"""Which rules are missed? The director's answer; the annex has every rule."""

import pandas as pd

from reglesdor.i18n import _, formatting, labels
from reglesdor.results import analysis
from reglesdor.results.analysis.answers import RULE
from reglesdor.results.report.blocks import Answer, Row, cited, named, records
from reglesdor.results.result_set import Results

NAMED_RULES = 2


def answer(results: Results, found: pd.DataFrame) -> Answer:
    question = _("Quelles règles sont manquées ?")
    asked = [row for row in records(analysis.by_rule(results)) if row["n"]]
    if not asked:
        why = _("Seules les parties à l’écran donnent un taux de réussite par règle.")
        return Answer(question, _("On ne peut pas encore le dire."), [why])
    games = labels.games(results.answers["session_id"].nunique())
    basis = _("Bonnes réponses au premier essai, sur {games} à l’écran.").format(games=games)
    failed = sorted((row for row in asked if row["correct"] < row["n"]), key=lambda row: row["rate"])
    if not failed:
        return Answer(question, _("Aucune n’a été manquée au premier essai."), caveat=basis)
    weak = {tuple(row[key] for key in RULE) for row in records(found) if row["kind"] == "rule"}
    clear = [row for row in failed if tuple(row[key] for key in RULE) in weak]
    if clear:
        headline = _("Surtout la {rule}.").format(rule=_figure(clear[0]))
        failed.remove(clear[0])
    elif all(row["small"] for row in asked):
        headline = _("Trop peu de réponses pour conclure.")
    else:
        headline = _("Aucune ne se détache nettement des autres.")
    if not failed:
        return Answer(question, headline, caveat=basis)
    text = (
        _("Parmi les autres, les moins réussies : {rules}.") if clear else _("Les moins réussies : {rules}.")
    )
    lowest = named(list(map(_figure, failed[:NAMED_RULES])), length=400)
    return Answer(question, headline, [text.format(rules=lowest)], basis)


def _figure(row: Row) -> str:
    """A percentage of a handful of answers would look surer than it is."""
    figure = formatting.out_of(row["correct"], row["n"]) if row["small"] else formatting.percent(row["rate"])
    return f"{cited(row)} ({figure})"
