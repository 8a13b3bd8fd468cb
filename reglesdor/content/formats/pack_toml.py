"""Packs as TOML."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from reglesdor.content.checks import Fault, check_pack
from reglesdor.content.formats.toml_fields import Fields, parse_toml
from reglesdor.content.parsed_pack import Reading, title_from
from reglesdor.content.pictures import Finder, find_picture, no_picture, picture_name
from reglesdor.content.problems import ContentError
from reglesdor.content.tidying import tidy_pack
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.game import Card, Edition, Pack, Picture, Rule
from reglesdor.i18n import _, language

FORMAT = 1
_PACK = ("id", "title", "language", "example", "organisation", "logo", "edition", "rules")
_RULE = ("title", "colour", "picture", "key_points", "explanation", "talking_points", "cards")
_CARD = ("id", "question", "choices", "answer", "fixed_order", "explanation", "picture")


def read_toml(data: bytes, name: str, finder: Finder = no_picture) -> Reading:
    pack, problems = parse_pack(data, name, finder)
    pack = tidy_pack(pack)
    return Reading(pack, [*problems, *map(Fault.problem, check_pack(pack))])


def parse_pack(data: bytes, name: str, finder: Finder) -> tuple[Pack, list[Problem]]:
    """The pack exactly as written, unchecked, and what could not be read."""
    problems: list[Problem] = []

    def picture(fields: Fields, key: str) -> Picture | None:
        try:
            return find_picture(reference, finder) if (reference := fields.text(key)) else None
        except UserError as error:
            fields.note(key, str(error))
            return None

    def card(values: dict[str, Any], place: str) -> Card:
        fields = Fields(values, _CARD, place, problems)
        identifier, question, answer = map(fields.text, ("id", "question", "answer"))
        choices, explanation = fields.texts("choices"), fields.text("explanation")
        shown, fixed = picture(fields, "picture"), fields.flag("fixed_order")
        return Card(identifier, question, answer, choices, explanation, shown, fixed)

    def rule(number: int, values: dict[str, Any]) -> Rule:
        fields = Fields(values, _RULE, _("règle {n}").format(n=number), problems)
        cards = tuple(
            card(each, f"{fields.place}, " + _("carte {n}").format(n=n))
            for n, each in enumerate(fields.tables("cards"), 1)
        )
        title, colour, explanation = map(fields.text, ("title", "colour", "explanation"))
        talking, key_points = fields.texts("talking_points"), fields.texts("key_points")
        return Rule(
            number, title, colour, explanation, cards, talking, key_points, picture(fields, "picture")
        )

    values = parse_toml(data, name, FORMAT)
    if "squares" in values and "rules" not in values:
        raise ContentError(name, _("Ce fichier décrit un plateau, pas des règles."))
    fields = Fields(values, _PACK, "", problems)
    pack = Pack(
        id=fields.text("id"),
        title=fields.text("title", title_from(name)),
        rules=tuple(rule(number, each) for number, each in enumerate(fields.tables("rules"), 1)),
        language=fields.text("language", language()),
        organisation=fields.text("organisation"),
        logo=picture(fields, "logo"),
        example=fields.flag("example"),
        edition=_edition(fields),
    )
    return pack, problems


def _edition(fields: Fields) -> Edition | None:
    if "edition" not in fields.values:
        return None
    try:
        return read_stamp(fields.values["edition"])
    except UserError as error:
        fields.note("edition", str(error))
        return None


def read_stamp(parts: Any) -> Edition:
    with suppress(ValueError, TypeError):
        number, day, fingerprint = parts
        if type(number) is int and 0 < number < 10**6 and re.fullmatch(r"f[0-9a-f]{12}", fingerprint):
            return Edition(number, date.fromisoformat(day).isoformat(), fingerprint)
    raise UserError(_("cette ligne est écrite par « Publier », et elle a été abîmée."))


def write_toml(pack: Pack) -> bytes:
    """Pictures are only named: `write_archive` carries them."""
    import tomli_w

    def section(heading: str, source: object, keys: tuple[str, ...]) -> str:
        values = {key: getattr(source, key) for key in keys if key not in ("rules", "cards")}
        kept = {
            key: picture_name(value) if isinstance(value, Picture) else value
            for key, value in values.items()
            if value or key == "title"
        }
        return f"{heading}\n{tomli_w.dumps(kept)}"

    sections = [section(f"format = {FORMAT}", pack, _PACK)]
    for rule in pack.rules:
        sections.append(section("[[rules]]", rule, _RULE))
        sections += [section("[[rules.cards]]", card, _CARD) for card in rule.cards]
    return "\n".join(sections).encode(errors="ignore")
