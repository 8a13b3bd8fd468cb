"""Every team's answer on one row with its context, for a pivot table or Power BI."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from reglesdor.game import Kind
from reglesdor.i18n import N_, _, labels
from reglesdor.results.result_set import Results

# column: its heading, and its width in the sheet
COLUMNS = {
    "site": (N_("Site"), 26),
    "date": (N_("Date"), 12),
    "kind": (N_("Type de séance"), 24),
    "moment": (N_("Moment"), 16),
    "rule": (N_("Règle"), 9),
    "title": (N_("Titre de la règle"), 40),
    "attempt": (N_("Rang de la carte"), 18),
    "correct": (N_("Bonne réponse"), 17),
    "team": (N_("Équipe"), 16),
    "question": (N_("Question"), 60),
    "choice": (N_("Choix de l’équipe"), 40),
    "pack": (N_("Contenu"), 26),
    "session_id": (N_("Séance"), 18),
}


def flat_answers(results: Results) -> pd.DataFrame:
    """Oldest session first. `correct` is 1 or 0, so that its mean is a success rate."""
    games = results.sessions[["session_id", "site", "date", "kind", "pack"]]
    talks = games.loc[games["kind"] == Kind.TALK.value, "session_id"]
    responses = results.responses
    moment = pd.Series(_("En jeu"), index=responses.index)
    moment = moment.mask(responses["session_id"].isin(talks), _("Thème")).mask(
        responses["recall"], _("Rappel")
    )
    answers = pd.concat([responses.assign(moment=moment), results.closing.assign(moment=_("Manche finale"))])
    table = (
        games.merge(answers, on="session_id")
        .merge(results.rules[["session_id", "rule", "title"]], on=["session_id", "rule"], how="left")
        .merge(results.teams[["session_id", "seat", "team"]], on=["session_id", "seat"], how="left")
        .merge(results.cards[["wording", "question"]], on="wording", how="left")
    )
    table["kind"] = table["kind"].map({kind: _(name) for kind, name in labels.KINDS.items()})
    table["date"] = table["date"].dt.date
    return table.astype({"correct": "int64", "attempt": "Int64"})[list(COLUMNS)]


def plain_rows(table: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    return table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
