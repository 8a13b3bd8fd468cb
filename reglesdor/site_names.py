"""Which spellings name the same site, and which probably do."""

import re
from collections import Counter, defaultdict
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


_LONGEST = 200  # letters: far more than the game lets anyone type
_RARE = 5  # times fewer games than the usual spelling


def _one_slip_apart(first: str, second: str) -> bool:
    """Lyon 2 is not Lyon 3, nor Paris XII Paris XIII, nor Lyon Est Lyon Ouest."""
    if _numbers(first) != _numbers(second):
        return False
    first, second = site_key(first), site_key(second)
    if min(len(first), len(second)) < 7 or abs(len(first) - len(second)) > 1 or first[:-1] == second[:-1]:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return shared >= max(len(first), len(second)) - 1


def _numbers(site: str) -> list[str]:
    return re.findall(r"\d+|\b[ivx]+\b", fold(site))


def _shortened(site: str) -> set[tuple[str, ...]]:
    """Two names that are one slip apart share one of these, so no other pair need be compared."""
    key, numbers = site_key(site), _numbers(site)
    cuts = range(len(key) + 1) if len(key) <= _LONGEST else ()
    return {(key[:cut] + key[cut + 1 :], *numbers) for cut in cuts}


def similar_sites(sites: Iterable[str], listed: Iterable[str] = ()) -> dict[str, str]:
    """A `listed` name is right: it is offered before any other, and never taken for a slip."""
    counts, official = Counter(filter(None, sites)), set(listed)
    counts.update(dict.fromkeys(official, _RARE * (counts.total() + 1)))
    kept: dict[str, str] = {}
    near: dict[tuple[str, ...], list[str]] = {}
    suggestions = {}

    def commonest_first(site: str) -> tuple[int, str]:
        return -counts[site], site

    for site in sorted(counts, key=commonest_first):
        forms = _shortened(site)
        # Valence and Talence are one letter apart too: only a rare spelling is taken for a slip.
        commoner = {n for form in forms for n in near.get(form, ()) if counts[n] >= _RARE * counts[site]}
        slips = (name for name in sorted(commoner, key=commonest_first) if _one_slip_apart(site, name))
        if site not in official and (usual := kept.get(site_key(site)) or next(slips, None)):
            suggestions[site] = usual
        else:
            kept.setdefault(site_key(site), site)
            for form in forms if counts[site] >= _RARE else ():
                near.setdefault(form, []).append(site)
    return suggestions
