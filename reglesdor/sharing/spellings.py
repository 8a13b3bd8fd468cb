"""Which spellings name the same site."""

from collections import defaultdict
from collections.abc import Iterable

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


def listed_spellings(sites: Iterable[str], listed: Iterable[str]) -> dict[str, str]:
    """Each of `sites` that is on the list, with its name there. One that fits two listed names is neither."""
    by_key = defaultdict[str, list[str]](list)
    for name in listed:
        by_key[site_key(name)].append(name)
    found = {}
    for site in sites:
        alike = by_key.get(site_key(site), [])
        closest = [name for name in alike if fold(name) == fold(site)] or alike
        if site in closest or len(closest) == 1:
            found[site] = site if site in closest else closest[0]
    return found
