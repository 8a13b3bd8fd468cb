"""What Moodle's formats share: HTML text and category paths."""

import html
import re

from reglesdor.text import fold, tidy

_BREAKS = {"p", "br", "div", "li", "tr", "td", "th", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MEDIA = {"img", "audio", "video", "iframe", "object", "embed"}
_TAG = re.compile(
    rf"</?(?:{'|'.join(_BREAKS | _MEDIA)}|b|i|u|a|em|strong|span|font|su[bp]|script)\b[^<>]*>|&#?\w+;", re.I
)
_DIGITS = {
    "/sup": str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"),
    "/sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_VERDICT = re.compile(
    r"^(?:exact|(?:in)?correct|bravo|dommage|(?:bonne|mauvaise) réponse|well done|wrong) ?[:,.!]+ ?",
    re.IGNORECASE,
)
_PRAISE = re.compile(
    r"bonne|mauvaise|reponse|votre|(?:in)?correcte?|(?:in)?exacte?|bravo|tres|bien|joue|tout|fait|vous|avez|raison"
    r"|essayez|encore|your|answer|that|right|wrong|well|done|good|very|great|again|this|.{1,3}"
)
# A comment, a script, or a tag with its name and attributes. Unlike html.parser, this takes linear time over
# a run of tags or comments that never close.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)"
    r"""|<(/?[a-z][\w:]*+)((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>""",
    re.IGNORECASE | re.DOTALL,
)
_SOURCE = re.compile(r"""\bsrc\s*=\s*["']?([^"']*)""", re.IGNORECASE)
_CONTAINER = re.compile(r"\$\w+\$|top|(?:default for|défaut pour|par défaut pour) .*", re.IGNORECASE)


def plain_text(text: str, markup: str) -> tuple[str, list[str]]:
    """The text without its markup, and the address of each picture or other medium that it shows."""
    if markup.startswith("plain") or (markup != "html" and not _TAG.search(text)):
        if markup == "markdown":
            text = re.sub(r"(\*\*|__|\*|`)(?=[^\s_*])(.{1,300}?)(?<=\S)\1", r"\2", text)
        return tidy(text), []
    text = re.sub(r"&#\d{9,}", "", text)  # int() refuses very long numbers
    parts, media, end = [], [], 0
    for found in _MARKUP.finditer(text):
        tag = (found[2] or "").lower()
        parts.append(html.unescape(text[end : found.start()]).translate(_DIGITS.get(tag, {})))
        parts.append(" " if tag.lstrip("/") in _BREAKS else "")
        if tag in _MEDIA:
            media.append(html.unescape(source[1]) if (source := _SOURCE.search(found[3])) else "")
        end = found.end()
    return tidy("".join(parts) + html.unescape(text[end:])), media


def explanation_of(general: str, *feedbacks: str) -> str:
    """An answer's feedback serves if it is more than praise, less its verdict: every team sees it."""
    for feedback in () if general else feedbacks:
        text = _VERDICT.sub("", feedback)
        if sum(not _PRAISE.fullmatch(word) for word in fold(text[:500]).split()) >= 2:
            return text if text == feedback else text[0].upper() + text[1:]
    return general


def category_name(path: str) -> str:
    """The last part of a path, unless it is only where Moodle puts questions by default."""
    parts = [tidy(part.replace("\0", "/")) for part in path.replace("//", "\0").split("/")]
    last = next(filter(None, reversed(parts)), "")
    return "" if _CONTAINER.fullmatch(last) else last
