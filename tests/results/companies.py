"""Results as head office would have them, made by relabelling the `year` fixture's games."""

from dataclasses import replace

import pandas as pd

from reglesdor.results.dataframes import frame_of
from reglesdor.results.result_set import with_site_list
from reglesdor.results.schema import TABLES, NoteRow
from reglesdor.sharing.site_list import Site


def with_sessions(results, **columns):
    return replace(results, sessions=results.sessions.assign(**columns))


def two_years(results):
    """Every other game is moved to the year before."""
    days = results.sessions["date"]
    return with_sessions(results, date=days.mask(days.index % 2 == 0, days - pd.DateOffset(years=1)))


def with_notes(results, count, text):
    games = results.sessions["session_id"]
    notes = [NoteRow(games.iloc[n % len(games)], n % 8 + 1, f"{n} {text}") for n in range(count)]
    return replace(results, notes=frame_of(TABLES["notes"], notes))


def crowded(year):
    """All that can lengthen the first page at once: long names in capitals, every fault, long notes."""
    names = [
        f"CENTRE DE MAINTENANCE ET DE REMISAGE DE SAINT-GERMAIN-EN-LAYE NORD-OUEST {n:02}" for n in range(40)
    ]
    results = two_years(year)
    games = results.sessions
    number = (games.index // 2 % 24 + 1).where(games["site"] != "Dépôt fictif Est", 0)
    number = number.where((number < 21) | (games["date"].dt.year == 2025), number - 10)
    edition = number.map(lambda n: (2, 1, 0, 2)[n % 4])
    results = with_sessions(
        results,
        site=pd.Series([names[n] for n in number], dtype="str"),
        edition=edition,
        edition_date=[f"2026-0{n}-01" for n in edition],
        variant=number % 4 == 3,
        fingerprint=[f"{e}-{n % 8}" for e, n in zip(edition, number, strict=True)],
        players=games["players"].mask(games.index % 50 == 0),
        kind=games["kind"].mask(games.index == 1, "cardboard").mask(games.index == 3, "individual"),
    )
    rules = results.rules.assign(
        title=results.rules["title"] + ", en toutes circonstances et en tout lieu" * 3
    )
    problems = pd.DataFrame([("a.xlsx", "Fichier endommagé")], columns=results.problems.columns)
    results = with_notes(
        replace(results, rules=rules, problems=problems), 3000, "Le parc est mal éclairé. " * 19
    )
    return with_site_list(results, [Site(name, 120 if n % 9 else None) for n, name in enumerate(names[2:])])
