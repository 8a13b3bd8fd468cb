"""Spotting one site under several spellings."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

from reglesdor.text import fold

_ABBREVIATIONS = {"st": "saint", "ste": "sainte", "s": "sur", "ss": "sous"}
_FILLERS = {"depot", "site", "agence", "centre", "de", "du", "des", "d", "le", "la", "les", "l"}


def site_key(site: str) -> str:
    """Equal for `St-Denis`, `saint denis` and `Dépôt de Saint-Denis`."""
    words = [_ABBREVIATIONS.get(word, word) for word in fold(site).split()]
    # Only leading words are dropped: Lyon Centre is not Lyon.
    while len(words) > 1 and words[0] in _FILLERS:
        del words[0]
    return "".join(words) or site


def _alike(first: str, second: str) -> bool:
    """The same key, or a slip of one letter in a long name. Lyon 2 is not Lyon 3, nor Lyon Est Lyon Ouest."""
    if first == second:
        return True
    if min(len(first), len(second)) < 7 or abs(len(first) - len(second)) > 1:
        return False
    if re.findall(r"\d+", first) != re.findall(r"\d+", second) or first[:-1] == second[:-1]:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return shared >= max(len(first), len(second)) - 1


def similar_sites(sites: Iterable[str]) -> dict[str, str]:
    counts = Counter(filter(None, sites))
    kept: dict[str, str] = {}
    suggestions = {}
    for site in sorted(counts, key=lambda site: (-counts[site], site)):
        key = site_key(site)
        if usual := next((name for other, name in kept.items() if _alike(key, other)), None):
            suggestions[site] = usual
        else:
            kept[key] = site
    return suggestions
