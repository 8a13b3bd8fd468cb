"""The report: one HTML file that needs nothing else, and opens on what to act on."""

from functools import cache
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from reglesdor import palette
from reglesdor.i18n import _, formatting, labels, language, ngettext
from reglesdor.results.analysis import SMALL_SAMPLE, trials
from reglesdor.results.findings import MIN_GAMES, MIN_GAP, findings
from reglesdor.results.report.advice import advise
from reglesdor.results.report.sections import sections
from reglesdor.results.result_set import Results, played

__all__ = ["report_html"]

PRIORITIES = 3


def is_report(data: bytes) -> bool:
    """Whether a file is a report, of any version and in either language."""
    return b"default-src 'none'; img-src data:" in data[:1000] and b'<section class="first">' in data


def report_html(results: Results, scope: str = "", *, among: Results | None = None) -> str:
    """`scope` is printed under the title, to say which filters were applied.

    When `results` holds only some sites, `among` holds them all, so that a weak site still shows as one.
    """
    false_starts = len(results.sessions) - len((results := played(results)).sessions)
    games, found, compared = results.sessions, findings(results), False
    if among is not None and len((among := played(among)).sessions) > len(games):
        # A site that has games outside the selection would be quoted with them.
        outside = among.sessions.loc[~among.sessions["session_id"].isin(games["session_id"]), "site"]
        whole, wider = set(games["site"]) - set(outside), findings(among)
        found = pd.concat([wider[wider["site"].isin(whole)], found[~found["site"].isin(whole)]])
        compared = bool(found["site"].isin(whole).any())
    advice = advise(found, results)
    first = trials(results)["correct"]
    period = labels.period(games["date"].min(), games["date"].max()) if len(games) else ""
    return _template().render(
        language=language(),
        palette=palette,
        subtitle=" · ".join(filter(None, (f"{labels.games(len(games))} {period}".strip(), scope))),
        notices=_notices(results),
        priorities=advice[:PRIORITIES],
        other_advice=advice[PRIORITIES:],
        caution=_caution(len(advice), len(games)),
        asides=_asides(compared, false_starts),
        figures=[
            (formatting.number(len(set(games["site"]) - {""})), _("Sites")),
            (formatting.number(len(results.teams)), _("Équipes")),
            (formatting.number(len(first)), _("Premiers essais")),
            (formatting.percent(first.mean()), _("Réussite au premier essai")),
        ],
        everyone_answers=games["everyone_answers"].any(),
        small_sample=SMALL_SAMPLE,
        min_gap=round(MIN_GAP * 100),
        min_games=MIN_GAMES,
        sections=sections(results, found, filtered=bool(scope)),
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["_"] = _
    environment.filters["kind"] = lambda cell: getattr(cell, "kind", "")
    environment.filters["place"] = lambda share: f"{min(max(share, 0), 1):.1%}"
    return environment.get_template("report.html.j2")


def _notices(results: Results) -> list[str]:
    notices = []
    if results.sessions["synthetic"].any():
        notices.append(labels.synthetic_notice())
    elif results.sessions["example"].any():
        notices.append(labels.example_games_notice())
    if len(results.problems) or results.similar_sites():
        notices.append(_("Des fichiers ou des noms de site sont à vérifier : voir « Données à vérifier »."))
    return notices


def _asides(compared: bool, false_starts: int) -> list[str]:
    wider = _("Les taux « ailleurs » comptent aussi des sites hors de la sélection, pour comparer.")
    unplayed = ngettext(
        "{n} partie arrêtée avant le premier déplacement n’est pas comptée.",
        "{n} parties arrêtées avant le premier déplacement ne sont pas comptées.",
        false_starts,
    )
    return [wider] * compared + [unplayed.format(n=false_starts)] * bool(false_starts)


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
