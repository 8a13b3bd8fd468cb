"""The .xlsx export: a summary to read, every answer in one table, the tables, then their dictionary."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from reglesdor import palette
from reglesdor.files.writer import HEADING, Workbook, print_across_a4, write_cell, write_row
from reglesdor.game import Kind
from reglesdor.i18n import _, formatting, labels
from reglesdor.results.analysis import by_rule
from reglesdor.results.dataframes import file_rows
from reglesdor.results.export import exported
from reglesdor.results.flat_answers import COLUMNS, flat_answers, plain_rows
from reglesdor.results.named_rows import when
from reglesdor.results.result_set import Results, content_notice, misdated
from reglesdor.results.schema import FILE_TABLES

LISTED_GAMES = 200

Section = tuple[str, Sequence[str], Sequence[Sequence[object]]]


class Rate(float):
    """A number that its cell shows as a percentage."""


class Summary(NamedTuple):
    title: str
    lines: list[str]
    sections: list[Section]


def summarise(results: Results, scope: str = "") -> Summary:
    games = results.sessions
    lines, sections = [labels.games(0)], []
    if len(games) == 1:
        game = games.to_dict("records")[0]
        lines = [" · ".join(filter(None, (_when(game), game["site"], game["trainer"], game["pack"])))]
        if game["kind"] == Kind.SCREEN:
            lines.append(_("Fin de la partie : {how}").format(how=_ending(game)))
            sections = [_teams(results), _rules_of_one_game(results)]
        elif game["kind"] == Kind.TALK:
            lines.append(_ending(game))
            sections = [*_reported(results), _talk_answers(results)]
        else:
            lines.append(_("{kind} : aucune réponse n’est enregistrée.").format(kind=_ending(game)))
            sections = _reported(results)
    elif len(games):
        lines = [labels.sessions(games["kind"].tolist())]
        if len(days := games.loc[~misdated(games), "date"]):
            lines[0] += f", {labels.period(days.min(), days.max())}"
        sections = [_games(results)]
        if offscreen := int((~games["kind"].isin([Kind.SCREEN.value, Kind.REFRESHER.value])).sum()):
            message = _(
                "Seules les parties à l’écran entrent dans les taux de réussite. Autres séances : {n}."
            )
            lines.append(message.format(n=formatting.number(offscreen)))
        if (games["kind"] == Kind.SCREEN.value).any():
            sections.insert(0, _rules(results))
    if scope:
        lines.append(scope[:1].upper() + scope[1:])
    if aside := len(results.withdrawn):
        lines.append(_("Parties mises de côté, qui ne comptent dans aucun résultat : {n}.").format(n=aside))
    if scope and (aside or len(results.problems)):
        lines.append(_("Ce qui est mis de côté ou écarté est compté sur toutes les données, sans sélection."))
    if len(results.teams) and (games["kind"] != Kind.TALK.value).any():
        lines.append(_("Les points tiennent beaucoup au dé : ils ne mesurent pas ce que sait une équipe."))
    if notice := content_notice(games):
        lines.append(notice)
    if len(results.problems):
        rows = results.problems[["reason", "source"]].to_numpy().tolist()
        sections.append((_("Ce qui n’a pas pu être lu"), (_("Cause"), _("Source")), rows))
    return Summary(_("Le jeu des règles d’or : résultats"), lines, sections)


def _when(game: dict[Any, Any]) -> str:
    return when(game["kind"], game["started_at"] + timedelta(minutes=game["utc_offset"]))


def _ending(game: dict[Any, Any]) -> str:
    if game["kind"] != Kind.SCREEN:
        return _(labels.KINDS.get(game["kind"], game["kind"]))
    ending = labels.TERMINATIONS.get(game["termination"])
    return _(ending) if ending else _("Non terminée")


def _reported(results: Results) -> list[Section]:
    teams = results.teams.astype(object).where(results.teams.notna(), None)
    scores = teams[["team", "players", "points"]].to_numpy().tolist()
    rules = [
        (f"{rule['rule']}. {rule['title']}", _("Oui") if rule["explained"] else _("Non"))
        for rule in results.rules.to_dict("records")
    ]
    sections: list[Section] = [
        (_("Équipes"), (_("Équipe"), _("Joueurs"), _("Points")), scores),
        (_("Règles"), (_("Règle"), _("Abordée")), rules),
    ]
    return [section for section in sections if section[2]]


def _talk_answers(results: Results) -> Section:
    answers = flat_answers(results).groupby(["rule", "title"])["correct"].agg(["sum", "size"]).reset_index()
    rows = [
        (f"{rule}. {title}", Rate(right / asked), right, asked)
        for rule, title, right, asked in plain_rows(answers)
    ]
    return _("Réponses"), (_("Règle"), _("Réussite"), _("Bonnes réponses"), _("Réponses")), rows


def _teams(results: Results) -> Section:
    header = (
        _("Équipe"),
        _("Rang"),
        _("Points"),
        _("dont questions"),
        _("dont cases"),
        _("Bonnes réponses à son tour"),
    )
    rows = [
        (
            team["team"],
            _("1 (victoire)") if team["winner"] else team["rank"],
            team["points"],
            team["question_points"],
            team["square_points"],
            formatting.out_of(team["correct"], team["questions"]),
        )
        for team in sorted(results.teams.to_dict("records"), key=lambda team: team["rank"])
    ]
    return _("Équipes"), header, rows


def _rules_of_one_game(results: Results) -> Section:
    def score(table: pd.DataFrame, rule: int) -> str:
        verdicts = table["correct"].to_numpy()[table["rule"].to_numpy() == rule]
        return formatting.out_of(verdicts.sum(), len(verdicts))

    def explained(rule: dict[Any, Any]) -> str:
        if rule["explained"]:
            return _("En jeu") if rule["explained_in_play"] else _("Au débriefing")
        return _("Non")

    header = (_("Règle"), _("En jeu"), _("Bonnes réponses"), _("Expliquée"), _("Manche finale"))
    rows = [
        (
            f"{rule['rule']}. {rule['title']}",
            _(labels.STATUSES[rule["status"]]),
            score(results.responses, rule["rule"]),
            explained(rule),
            score(results.closing, rule["rule"]),
        )
        for rule in results.rules.to_dict("records")
    ]
    return _("Règles"), header, rows


def _rules(results: Results) -> Section:
    header = (
        _("Règle"),
        _("Réussite"),
        _("Bonnes réponses"),
        _("Réponses"),
        _("Fourchette à 95 % : de"),
        _("Fourchette à 95 % : à"),
        _("Remarque"),
        _("Pack"),
    )
    titles = dict(zip(results.sessions["pack_id"], results.sessions["pack"], strict=True))
    rows = [
        (
            f"{rule['rule']}. {rule['title']}",
            Rate(rule["rate"]) if rule["n"] else "",
            rule["correct"],
            rule["n"],
            *(Rate(rule[end]) if rule["n"] else "" for end in ("low", "high")),
            (_("Peu de réponses") if rule["small"] else "") if rule["n"] else _("Jamais posée"),
            titles[rule["pack_id"]],
        )
        for rule in by_rule(results).to_dict("records")
    ]
    return _("Réussite au premier essai"), header, rows


def _games(results: Results) -> Section:
    latest = results.sessions.tail(LISTED_GAMES)
    scores: dict[str, list[str]] = {}
    teams = results.teams[results.teams["session_id"].isin(latest["session_id"])]
    for team in teams.sort_values("rank", kind="stable").to_dict("records"):
        score = team["team"] if pd.isna(team["points"]) else f"{team['team']} ({team['points']})"
        scores.setdefault(team["session_id"], []).append(score)
    header = (
        _("Site"),
        _("Date"),
        _("Règles découvertes"),
        _("Animateur"),
        _("Fin"),
        _("Classement (points)"),
    )
    rows = [
        (
            labels.site(game["site"]),
            _when(game),
            formatting.out_of(game["rules_discovered"], game["rule_count"])
            if game["kind"] == Kind.SCREEN
            else "—",
            game["trainer"],
            _ending(game),
            ", ".join(scores.get(game["session_id"], ())),
        )
        for game in reversed(latest.to_dict("records"))
    ]
    if len(latest) < len(results.sessions):
        return _("Les {n} dernières séances").format(n=LISTED_GAMES), header, rows
    return _("Séances"), header, rows


SHEET_ROWS = 1_048_575  # Excel's limit, less the header. A longer table goes on in turns_2, turns_3…
_STREAM_FROM = 175_000  # rows, which take nearly 1 GB in memory. Beyond, the flat table is no Excel table
_WIDTHS = {"id": 16, "text": 26, "instant": 26, "date": 12, "category": 16}
_SUMMARY_WIDTHS = (50, 18, 20, 20, 28, 30, 18, 30)


def workbook_bytes(results: Results, scope: str = "") -> bytes:
    book = Workbook(streamed=sum(map(len, results.tables.values())) > _STREAM_FROM)
    _write_summary(book, summarise(results, scope))
    _write_answers(book, flat_answers(results))
    for name, frame in exported(results).items():
        table = FILE_TABLES[name]
        rows = file_rows(table, frame)
        widths = [max(len(column.name) + 4, _WIDTHS.get(column.base, 0)) for column in table.columns]
        for part, _start in enumerate(range(0, max(len(frame), 1), SHEET_ROWS), 1):
            book.table(name if part == 1 else f"{name}_{part}", table.names, islice(rows, SHEET_ROWS), widths)
    header = (_("Table"), _("Colonne"), _("Type"), _("Signification"), _("Valeurs"))
    book.table(_("Dictionnaire"), header, _dictionary(exported(results)), (12, 26, 12, 84, 60))
    return book.finish()


def _write_answers(book: Workbook, answers: pd.DataFrame) -> None:
    header, widths = zip(*((_(heading), width) for heading, width in COLUMNS.values()), strict=True)
    for part, start in enumerate(range(0, max(len(answers), 1), SHEET_ROWS), 1):
        name = _("Toutes_les_réponses") + ("" if part == 1 else f"_{part}")
        book.named_table(name, header, plain_rows(answers.iloc[start : start + SHEET_ROWS]), widths)


def _dictionary(names: Iterable[str]) -> Iterable[Sequence[object]]:
    for name in names:
        table = FILE_TABLES[name]
        yield name, None, None, _(table.description)
        for column in table.columns:
            yield name, column.name, column.kind, _(column.description), ", ".join(column.values)


def _write_summary(book: Workbook, summary: Summary) -> None:
    def style(**options: object) -> Any:
        return book.style({"font_color": palette.INK, "align": "left"} | options)

    sheet = book.sheet(_("Résumé"), _SUMMARY_WIDTHS)
    sheet.hide_gridlines(2)
    print_across_a4(sheet)
    sheet.set_row(0, 30)
    write_row(sheet, 0, [summary.title], style(bold=True, font_size=18))
    at = 1
    for at, line in enumerate(summary.lines, 1):
        write_row(sheet, at, [line], style(font_color=palette.MUTED))
    ruled = {"bottom": 1, "bottom_color": palette.LINE, "text_wrap": True, "valign": "top"}
    cell, percentage = style(**ruled), style(**ruled, num_format="0%")
    for title, header, rows in summary.sections:
        write_row(sheet, at + 2, [title], style(bold=True, font_size=13))
        write_row(sheet, at + 3, header, book.style(HEADING))
        at += 3
        for row in rows:
            at += 1
            for column, value in enumerate(row):
                write_cell(sheet, at, column, value, percentage if isinstance(value, Rate) else cell)
