"""`reglesdor check FILE`: can this pack, quiz or board be played, and if not, why?"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from reglesdor.cli import Commands, add_table_options
from reglesdor.content import limits
from reglesdor.content.checks import listed, problems_of
from reglesdor.content.parsed_pack import Reading
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.game import Board, Card, Pack
from reglesdor.i18n import _


@dataclass
class _Report:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cards: list[tuple[int | None, Card]] = field(default_factory=list)
    summary: str = ""
    how: list[str] = field(default_factory=list)  # the encoding, the columns used, and the counts
    pack: Pack | None = None


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help=_("vérifie un contenu, un quiz ou un plateau"))
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help=_("classeur, CSV, TOML, .reglesdor, GIFT, Aiken ou Moodle XML"),
    )
    parser.add_argument("--json", action="store_true", help=_("écrit le résultat en JSON"))
    meaning = _("dit ce que contient une colonne, par son titre ou sa lettre : question=B, answer=Corrigé")
    add_table_options(parser, meaning)
    parser.set_defaults(run=run)


def _examine(path: Path, columns: list[str], encoding: str) -> _Report:
    from reglesdor.content.editions import edition_name
    from reglesdor.content.formats.detection import survey
    from reglesdor.content.formats.sheet_columns import CARDS
    from reglesdor.content.pictures import beside
    from reglesdor.files.choices import named_columns
    from reglesdor.files.encodings import encoding_notice

    try:
        choices = named_columns(columns, CARDS, encoding)
        found, layouts, tally, used = survey(read_file(path, limits.FILE), path.name, beside(path), choices)
    except UserError as error:
        return _Report(listed(problems_of(error)))
    how = [encoding_notice(used)] if used else []
    if isinstance(found, Board):
        return _Report(how=how, summary=_("Plateau jouable : {n} cases.").format(n=len(found.squares)))
    cards: list[tuple[int | None, Card]]
    if isinstance(found, Reading):
        reading, cards = found, [(rule.number, card) for rule in found.pack.rules for card in rule.cards]
    else:
        rules = [None if index is None else index + 1 for index in found.by_category()]
        reading, cards = (
            found.reading(),
            [(n, each.card) for n, each in zip(rules, found.questions, strict=True)],
        )
    summary = _("Contenu jouable : {rules} règles, {cards} cartes.")
    summary = summary.format(rules=len(reading.pack.rules), cards=len(cards))
    if stamp := reading.pack.edition:
        summary += f" {edition_name(stamp, reading.pack.variant)}."
    how += [line for layout in layouts for line in layout.described(CARDS)]
    if layouts or not isinstance(found, Reading):
        tally = tally if layouts or isinstance(found, Reading) else found.tally
        how += [
            str(tally),
            *(f"- {line}" for line in listed(p for p in tally.left_out if p not in reading.problems)),
        ]
    if layouts and reading.problems and not cards:
        how.append(_("Pour indiquer une colonne : --column question=B --column answer=C"))
    return _Report(listed(reading.obstacles), listed(reading.notes), cards, summary, how, reading.pack)


def _lessons(pack: Pack | None) -> Iterator[str]:
    for rule in pack.rules if pack else ():
        if rule.key_points or rule.picture:
            drawn = " " + _("(avec pictogramme)") if rule.picture else ""
            yield _("Règle {n}").format(n=rule.number) + f" · {rule.title}{drawn}"
            yield from (f"    - {point}" for point in rule.key_points)


def run(arguments: argparse.Namespace) -> int:
    report = _examine(arguments.file, arguments.columns, arguments.encoding)
    if arguments.json:
        cards = [
            {"rule": rule, "question": card.question, "answer": card.answer, "choices": card.choices}
            for rule, card in report.cards
        ]
        fields = {"playable": not report.problems, "cards": cards, "problems": report.problems + report.notes}
        if report.pack and report.pack.edition:
            fields["edition"] = report.pack.edition._asdict() | {"variant": report.pack.variant}
        for line in report.how:
            print(line, file=sys.stderr)
        print(json.dumps(fields, indent=2))  # ASCII, so that no console's code page can spoil it
    else:
        for rule, card in report.cards:
            print(f"{rule or '-':>2}  {card.question}\n    → {card.answer}")
        for line in [*_lessons(report.pack), *report.how]:
            print(line)
        for heading, lines in (
            (_("À savoir :"), report.notes),
            (_("Pas jouable en l’état :"), report.problems),
        ):
            if lines:
                print("\n- ".join([heading, *lines]))
        if not report.problems:
            print(report.summary)
    return 1 if report.problems else 0
