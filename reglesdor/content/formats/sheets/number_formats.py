"""A number as an Excel format shows it: « 10 km/h », « 135 € », « 4 h 30 », « 1/2 », « 007 »."""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from reglesdor.files.table_reader import cell_text
from reglesdor.i18n import formatting
from reglesdor.text import tidy

# The formats that a workbook names only by their number. 14 to 17 and 22 are dates, all alike here.
BUILT_IN = {
    **dict.fromkeys((0, 49), "General"),
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"), 9)),
    **dict.fromkeys((14, 15, 16, 17, 22), "dd/mm/yyyy"),
    **dict(enumerate(("h:mm AM/PM", "h:mm:ss AM/PM", "hh:mm", "hh:mm:ss"), 18)),
    **dict.fromkeys((37, 38, 41), "#,##0"),
    **dict.fromkeys((39, 40, 43), "#,##0.00"),
    **{45: "mm:ss", 46: "[h]:mm:ss"},
}
_LONGEST_CODE = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|h+|m+|s+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_TIME = re.compile(r"\[?(h+|m+|s+)\]?", re.IGNORECASE)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DIGITS = ("0", "#", "?")


def shown(value: float, code: str, language: str) -> str | None:
    """None for a date. ValueError if the format is not understood."""
    if len(code) > _LONGEST_CODE:
        raise ValueError(code)
    tokens, signed = _section(value, code)
    kinds = [token.lower() for token in tokens]
    times = {found[1][0] for kind in kinds if (found := _TIME.fullmatch(kind))}
    if "d" in kinds or "y" in kinds or (times == {"m"} and not {"[m]", "[mm]"} & set(kinds)):
        return None
    if "e" in kinds and {"+", "-"} & set(kinds):
        raise ValueError(code)
    sign, value = "-" if signed and value < 0 else "", abs(value)
    if times:
        text = _duration(value, tokens, system="[$-f400]" in kinds)
    elif "general" in kinds or "@" in kinds:
        number = cell_text(value, language)
        text = "".join(number if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    elif "/" in tokens and "?" in tokens:
        text = _fraction(value, tokens)
    else:
        text = _decimal(value, tokens, language)
    return tidy(sign + text.strip())


def _section(value: float, code: str) -> tuple[list[str], bool]:
    """The part of the code that applies, and whether a minus sign is still to be written."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    sections = [each for each in sections[:3] if "@" not in each] or sections[:1]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARE[condition[1]](value, float(condition[2])):
                return section, True
        raise ValueError(code)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    return sections[index], index == 0


def _literal(token: str) -> str:
    if token.startswith("["):  # a currency, or else a colour or a condition
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": " "}.get(token[0], token)


def _duration(days: float, tokens: list[str], system: bool) -> str:
    if "0" in tokens:  # fractions of a second
        raise ValueError(tokens)
    tokens = ["hh", ":", "mm", ":", "ss"] if system else tokens
    seconds, twelve, parts = round(days * 86_400), "am/pm" in map(str.lower, tokens), []
    for token in tokens:
        if found := _TIME.fullmatch(token.lower()):
            count = seconds // _SECONDS[found[1][0]]
            if not token.startswith("["):
                count = count % 60 if found[1][0] != "h" else (count % 12 or 12) if twelve else count % 24
            parts.append(str(count).zfill(len(found[1])))
        elif token.lower() == "am/pm":
            parts.append("AM" if seconds % 86_400 < 43_200 else "PM")
        else:
            parts.append(_literal(token))
    return "".join(parts)


def _fraction(value: float, tokens: list[str]) -> str:
    shape = "".join(token if len(token) == 1 else " " for token in tokens)
    if not (found := re.search(r"([#0?]+ +)?[#0?]+ */ *([1-9]\d*|[#0?]+)", shape)):
        raise ValueError(tokens)
    if found[2][0] in _DIGITS:
        top, bottom = Fraction(value).limit_denominator(10 ** len(found[2]) - 1).as_integer_ratio()
    else:
        top, bottom = round(value * int(found[2])), int(found[2])
    whole, top = divmod(top, bottom) if found[1] else (0, top)
    text = f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)
    return "".join([*map(_literal, tokens[: found.start()]), text, *map(_literal, tokens[found.end() :])])


def _decimal(value: float, tokens: list[str], language: str) -> str:
    symbols = formatting.symbols(language)
    slots = [index for index, token in enumerate(tokens) if token in _DIGITS]
    parts = [symbols.percent if token == "%" else _literal(token) for token in tokens]
    if not slots:
        return "".join(parts)
    point = tokens.index(".") if "." in tokens[: slots[-1] + 2] else slots[-1] + 1
    units, decimals = [each for each in slots if each < point], [each for each in slots if each > point]
    commas = [index for index, token in enumerate(tokens) if token == "," and index > slots[0]]
    thousands = sum(index > slots[-1] for index in commas)  # a comma after the digits divides by 1,000
    scaled = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%") - 3 * thousands)
    rounded = scaled.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    whole, _point, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(len("".join(tokens[index] for index in units).lstrip("#?")))
    fraction = fraction.rstrip("0").ljust(sum(tokens[index] == "0" for index in decimals), "0")
    for index in (*slots, *commas):
        parts[index] = ""
    if len(commas) > thousands:
        whole = re.sub(r"\B(?=(?:\d{3})+$)", symbols.thousands, whole)
    for index, digit in zip(decimals, fraction, strict=False):
        parts[index] = digit
    if tokens[point : point + 1] == ["."]:
        parts[point] = symbols.decimal if fraction else ""
    # From the right, since text may stand between digits, as in a telephone number.
    for index in reversed(units[1:]):
        whole, parts[index] = whole[:-1], whole[-1:]
    first = units[0] if units else point
    parts[first] = whole + parts[first]
    return "".join(parts)
