"""Live objects as the plain values that the released version gave for them."""

import hashlib
import inspect
import json
import pkgutil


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


def parameters(name):
    """Each as [name, kind, default], with "required" for no default."""

    def default(each):
        if each.default is each.empty:
            return "required"
        return repr(each.default) if isinstance(each.default, str | int | float | tuple | None) else "given"

    found = inspect.signature(pkgutil.resolve_name(name)).parameters.values()
    return [[each.name, each.kind.name, default(each)] for each in found]
