"""The report's HTML, in three parts: a page for a director, the table of sites, and an annex."""

import re
from functools import cache
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from reglesdor import palette
from reglesdor.game import Kind
from reglesdor.i18n import _, labels, language, ngettext
from reglesdor.results.analysis.answers import JoinedOnce
from reglesdor.results.analysis.success import SMALL_SAMPLE
from reglesdor.results.findings import MIN_GAMES, MIN_GAP, findings, site_findings
from reglesdor.results.report import editions, memory, missed, notes, progress, reach
from reglesdor.results.report.advice import advise
from reglesdor.results.report.blocks import Answer, Row, beginning
from reglesdor.results.report.sections import data_to_check, luck, months, sections
from reglesdor.results.result_set import Results, content_notice, misdated, played, well_dated

PRIORITIES = 3
MANY_GAMES = 50
SCOPE_LENGTH = 140
PAGE_CHARACTERS = 4500
PARAGRAPH_WASTE = 50  # characters: the rest of its last line, and its margins


def report_html(
    results: Results, scope: str = "", *, among: Results | None = None, history: Results | None = None
) -> str:
    """`scope` is printed under the title, to say which filters were applied.

    When `results` holds only some sites, `among` holds them all, so that a weak site still shows as one.
    `history` holds the sessions before any filter: when a site last covered a rule does not depend on one.
    """
    history = history or among or results
    said = notes.answer(results)  # a note counts even if its session never began
    given, results = len(results.sessions), JoinedOnce(**vars(played(results)))
    games = results.sessions
    false_starts = given - len(games)
    if among is not None and len((among := played(among)).sessions) <= len(games):
        among = None
    found, compared = _findings(results, among)
    advice = advise(found, results)
    played_editions = [] if results.shared_folder_unread else editions.played_editions(results, among)
    columns = editions.last_played(played_editions), memory.next_rules(history)
    reached = reach.answer(results, among, *columns, filtered=bool(scope))
    followed = history.filter(site=set(games["site"]) & set(history.sessions["site"])) if scope else results
    remembered = memory.answer(followed, filtered=len(followed.sessions) > given)
    further = _further_answers(results, played_editions, filtered=bool(scope))
    days = games.loc[~misdated(games), "date"]
    period = labels.period(days.min(), days.max()) if len(days) else ""
    subtitle = f"{labels.sessions(games['kind'].tolist())} {period}".strip()
    return _template().render(
        language=language(),
        palette=palette,
        subtitle=" · ".join(filter(None, (subtitle, beginning(scope, SCOPE_LENGTH)))),
        long_scope=scope if len(scope) > SCOPE_LENGTH else "",
        notices=_notices(results),
        answers=[reached, missed.answer(results, found), remembered, said],
        sites=reached.detail,
        priorities=advice[:PRIORITIES],
        other_advice=advice[PRIORITIES:],
        rollout=[answer.action for answer in (reached, said, *further) if answer.action],
        caution=_caution(len(advice), results),
        asides=_asides(compared, false_starts, max(len(advice) - PRIORITIES, 0)),
        answered=len(results.answers) or len(results.closing),
        everyone_answers=games["everyone_answers"].any(),
        luck=luck(results),
        without_screen=(games["kind"] != Kind.SCREEN.value).any(),
        small_sample=SMALL_SAMPLE,
        min_gap=round(MIN_GAP * 100),
        min_games=MIN_GAMES,
        annex=[
            *sections(results, found),
            *((answer.detail_title, answer.detail) for answer in (remembered, said) if answer.detail),
            *((answer.question, answer.in_full()) for answer in further),
            *data_to_check(results, filtered=bool(scope)),
        ],
    )


def _further_answers(results: Results, played_editions: list[Row], filtered: bool) -> list[Answer]:
    """For the annex, which leaves out a question that has no figure to show."""
    dated = well_dated(results)
    change = progress.change(dated, filtered)
    answers = [change._replace(detail=[*change.detail, *months(dated)]), progress.learning(results)]
    shown = [answer for answer in answers if answer.detail]
    return [*shown, editions.answer(played_editions)] if played_editions else shown


def _findings(results: Results, among: Results | None) -> tuple[pd.DataFrame, bool]:
    """Also says whether any of them compares a site with others outside the selection."""
    found = findings(results)
    if among is None:
        return found, False
    # A site that has games outside the selection would be quoted with them.
    games, others = results.sessions, among.sessions
    whole = set(games["site"]) - set(others.loc[~others["session_id"].isin(games["session_id"]), "site"])
    if not whole:
        return found, False
    wider = site_findings(JoinedOnce(**vars(among)))
    wider = wider[wider["site"].isin(whole)]
    return pd.concat([wider, found[~found["site"].isin(whole)]]), bool(len(wider))


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_unbroken,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["_"] = _
    environment.filters["kind"] = lambda cell: getattr(cell, "kind", "")
    environment.filters["place"] = lambda share: f"{min(max(share, 0), 1):.1%}"
    environment.filters["fit"] = _fit
    return environment.get_template("report.html.j2")


def _fit(page: Markup) -> str:
    """The scale at which the first page prints on one sheet, in the widest of the usual fonts.

    The report runs no script, so this is reckoned from the text: a smaller one takes fewer lines too.
    """
    text = page.striptags()
    paragraphs = page.count("</p>") + page.count("</blockquote>") + page.count("</h3>")
    width = len(text) + sum(map(str.isupper, text)) / 3 + PARAGRAPH_WASTE * paragraphs
    return f"{min(1, (PAGE_CHARACTERS / width) ** 0.6):.2f}"


def _unbroken(value: object) -> object:
    """A quotation mark, a question mark or a per cent sign stays on the line of its word."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return re.sub(r"(?<=«) | (?=[»?%])", "\u00a0", value)


def _notices(results: Results) -> list[str]:
    notices = []
    if results.shared_folder_unread:
        notices.append(
            _("Dossier partagé non lu : les séances des autres ordinateurs manquent à ce rapport.")
        )
    if notice := content_notice(results.sessions):
        notices.append(notice)
    if doubtful := int(misdated(results.sessions).sum()):
        text = ngettext(
            "{n} séance porte une date improbable, due sans doute à une horloge déréglée.",
            "{n} séances portent une date improbable, due sans doute à une horloge déréglée.",
            doubtful,
        )
        notices.append(text.format(n=doubtful))
    other_problems = len(results.problems) - results.shared_folder_unread
    if other_problems or results.similar_sites():
        notices.append(_("Des fichiers ou des noms de site sont à vérifier : voir « Données à vérifier »."))
    return notices


def _asides(compared: bool, false_starts: int, more_advice: int) -> list[str]:
    wider = _("Les taux « ailleurs » comptent aussi des sites hors de la sélection, pour comparer.")
    unplayed = ngettext(
        "{n} séance arrêtée avant d’avoir commencé n’est pas comptée.",
        "{n} séances arrêtées avant d’avoir commencé ne sont pas comptées.",
        false_starts,
    )
    more = ngettext("{n} autre point ouvre l’annexe.", "{n} autres points ouvrent l’annexe.", more_advice)
    counted = [text.format(n=n) for text, n in ((more, more_advice), (unplayed, false_starts)) if n]
    return [wider, *counted] if compared else counted


def _caution(findings: int, results: Results) -> str:
    if results.sessions.empty:
        return "" if results.shared_folder_unread else _("Aucune séance à analyser.")
    if not (results.sessions["kind"] == Kind.SCREEN.value).any():
        return _("Jouez quelques parties à l’écran pour savoir quelles règles sont manquées.")
    if not findings:
        nothing = _(
            "Aucune règle, aucun site et aucune carte ne se détache au-delà de ce que le hasard explique."
        )
        few = _(
            "Cela ne prouve pas que tout va bien : il faut plusieurs dizaines de parties pour voir un écart."
        )
        return f"{nothing} {few}" if (results.sessions["answer_count"] > 0).sum() < MANY_GAMES else nothing
    if findings < PRIORITIES:
        return _(
            "Les données ne justifient pas d’autre action : les autres écarts sont faibles ou incertains."
        )
    return ""
