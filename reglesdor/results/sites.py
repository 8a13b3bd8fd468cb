"""Spotting one site under several spellings."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

from reglesdor.sharing.spellings import site_key
from reglesdor.text import fold

__all__ = ["similar_sites", "site_key"]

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
