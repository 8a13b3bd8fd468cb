"""The report: one HTML file that needs nothing else, and opens on what to act on."""

from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reglesdor import palette
from reglesdor.i18n import _, formatting, labels, language
from reglesdor.results.analysis import SMALL_SAMPLE
from reglesdor.results.findings import MIN_GAMES, MIN_GAP, findings
from reglesdor.results.report.advice import advise
from reglesdor.results.report.sections import sections
from reglesdor.results.result_set import Results

__all__ = ["report_html"]

PRIORITIES = 3


def report_html(results: Results, scope: str = "", *, among: Results | None = None) -> str:
    """`scope` is printed under the title, to say which filters were applied.

    When `results` holds only some sites, `among` holds them all, so that a weak site still shows as one.
    """
    games, found = results.sessions, findings(results)
    if among is not None and len(among.sessions) > len(games):
        wider = findings(among)
        found = pd.concat([wider[wider["site"].isin(games["site"])], found[found["site"].isna()]])
    advice = advise(found, results)
    first = results.answers.loc[results.answers["attempt"] == 1, "correct"]
    period = labels.period(games["date"].min(), games["date"].max()) if len(games) else ""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html.j2").render(
        _=_,
        language=language(),
        palette=palette,
        subtitle=" · ".join(filter(None, (f"{labels.games(len(games))} {period}".strip(), scope))),
        notices=_notices(results),
        priorities=advice[:PRIORITIES],
        other_advice=advice[PRIORITIES:],
        caution=_caution(len(advice), len(games)),
        figures=[
            (formatting.number(len(set(games["site"]) - {""})), _("Sites")),
            (formatting.number(len(results.teams)), _("Équipes")),
            (formatting.number(len(first)), _("Premiers essais")),
            (formatting.percent(first.mean()), _("Réussite au premier essai")),
        ],
        small_sample=SMALL_SAMPLE,
        min_gap=round(MIN_GAP * 100),
        min_games=MIN_GAMES,
        sections=sections(results, found),
    )


def _notices(results: Results) -> list[str]:
    notices = []
    if results.sessions["synthetic"].any():
        notices.append(labels.synthetic_notice())
    elif results.sessions["example"].any():
        notices.append(labels.example_games_notice())
    if len(results.problems) or results.similar_sites():
        notices.append(_("Des fichiers ou des noms de site sont à vérifier : voir « Données à vérifier »."))
    return notices


def _caution(findings: int, games: int) -> str:
    if not games:
        return _("Aucune partie à analyser.")
    if not findings:
        return _(
            "Aucune règle, aucun site et aucune carte ne se détache au-delà de ce que le hasard explique. "
            "Cela ne prouve pas que tout va bien : il faut plusieurs dizaines de parties pour voir un écart."
        )
    if findings < PRIORITIES:
        return _(
            "Les données ne justifient pas d’autre action : les autres écarts sont faibles ou incertains."
        )
    return ""
