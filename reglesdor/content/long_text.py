"""Long texts: a paragraph a line, and "- " in front of a list item."""

import re

from reglesdor.text import tidy

ITEM = "- "
# Word's own bullets are private characters of the Symbol and Wingdings fonts. « -5 °C » is no item.
_BULLET = re.compile(r"^(?:[•·▪■□◦●○‣►▶➢➤→✓✔\uf020-\uf0ff] ?|[-–—*](?: |$))+")
_NUMBERED = re.compile(r"(?:\d+|[a-z])[.)] ")
_FULL_LINE = 40  # characters: a shorter line was not cut by the edge of a page


def without_bullet(line: str) -> str:
    return _BULLET.sub("", tidy(line))


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence was cut in two by the edge of a page, as in text copied from a PDF."""
    if len(line) < _FULL_LINE or line[-1] in ".!?:;…" or _NUMBERED.match(following):
        return False
    return following[0].islower() or following[0].isdigit() or following[0] in "(«»:;?!"


def tidy_long(text: str) -> str:
    """No blank line, one kind of bullet, and sentences in one piece."""
    lines: list[str] = []
    previous = ""
    for line in map(tidy, text.splitlines()):
        if words := without_bullet(line):
            if words != line or (previous and not without_bullet(previous)):  # a PDF sets bullets apart
                lines.append(ITEM + words)
            elif lines and runs_on(lines[-1], line):
                lines[-1] += line if re.search(r"\w-$", lines[-1]) else " " + line
            else:
                lines.append(line)
        previous = line
    return "\n".join(lines)
