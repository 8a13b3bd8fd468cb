"""Live objects as the plain values that the released version gave for them."""

import hashlib
import json

_NOW_OPTIONAL = ("points", "rank", "rule", "people")  # of a note, and of a site that `reach` could not count


def table(frame):
    rows = json.loads(frame.to_json(orient="values", date_format="iso", double_precision=6))
    return {
        name: {"dtype": str(frame[name].dtype), "values": [row[index] for row in rows]}
        for index, name in enumerate(frame.columns)
    }


def pack(found):
    def picture(each):
        return each and hashlib.sha256(each.data).hexdigest()

    def card(each):
        texts = [each.id, each.question, each.answer, list(each.choices), each.explanation]
        return [*texts, picture(each.picture), each.wording]

    def rule(each):
        texts = [each.number, each.title, each.colour, each.explanation, list(each.talking_points)]
        return [*texts, list(map(card, each.cards))]

    about = [found.id, found.title, found.language, found.organisation, found.example, picture(found.logo)]
    return [*about, list(map(rule, found.rules))]


def whole_pack(found):
    """With what packs have gained since format 1."""
    stamp = found.edition and [found.edition.number, found.edition.date, found.edition.fingerprint]
    rules = [[list(rule.key_points), [card.fixed_order for card in rule.cards]] for rule in found.rules]
    return [*pack(found), stamp, rules]


def session(found):
    game = found.game
    return {
        "teams": list(found.teams),
        "notes": [[note.id, note.rule, note.text] for note in found.notes],
        "phase": game.phase,
        "positions": list(game.positions),
        "scores": list(game.scores),
        "pack": game.pack.fingerprint,
    }


def assert_holds(frame, expected):
    """Later releases may add columns."""
    found = table(frame)
    for name, column in expected.items():
        if name in _NOW_OPTIONAL and column["dtype"] == "int64" and frame[name].dtype == "Int64":
            found[name]["dtype"] = "int64"
        assert found.get(name) == column, f"{name} is {found.get(name)}, and was {column}"
