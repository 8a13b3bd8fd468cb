"""`Results`: the tables of any number of games."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

import pandas as pd

from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.files.problems import Problem
from reglesdor.game import Kind
from reglesdor.i18n import _, labels
from reglesdor.paths import StrPath, data_folder
from reglesdor.results import export
from reglesdor.results.dataframes import build_frames, frame_of
from reglesdor.results.followed_notes import follow
from reglesdor.results.named_rows import add_session
from reglesdor.results.schema import (
    EDITIONS,
    ROW_COUNTS,
    SITE_LIST,
    TABLES,
    WITHDRAWN,
    Batch,
)
from reglesdor.session import Session
from reglesdor.sharing.site_list import Site, detail_headings
from reglesdor.site_names import listed_spellings, similar_sites
from reglesdor.store import Store, StoreError
from reglesdor.store.database import FILE_NAME
from reglesdor.store.follow_ups import every_post
from reglesdor.store.games import SYNTHETIC_PREFIX
from reglesdor.text import fold

FIRST_DAY = pd.Timestamp(2020, 1, 1)  # before the program: an earlier date comes from a clock that was reset


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Tidy, typed tables. `problems` lists each file or game that could not be used, and why.

    A game that was set aside is in no table. `withdrawn` names it, so that an export takes it out of a merge.
    `site_list` and `editions` are head office's, when a shared folder was read. A game whose site is written
    otherwise on that list counts under the listed name: `respelled` gives {as typed: as listed}.
    `problem_sites` gives the site of each problem that concerns only one. `shared_folder_unread` marks
    results that lack the other laptops' games.
    """

    sessions: pd.DataFrame
    teams: pd.DataFrame
    answers: pd.DataFrame
    rules: pd.DataFrame
    turns: pd.DataFrame
    closing: pd.DataFrame
    cards: pd.DataFrame
    responses: pd.DataFrame
    notes: pd.DataFrame = field(default_factory=lambda: frame_of(TABLES["notes"], ()))
    problems: pd.DataFrame = field(default_factory=lambda: _problem_frame(()))
    withdrawn: pd.DataFrame = field(default_factory=lambda: frame_of(WITHDRAWN, ()))
    site_list: pd.DataFrame = field(default_factory=lambda: frame_of(SITE_LIST, ()))
    editions: pd.DataFrame = field(default_factory=lambda: frame_of(EDITIONS, ()))
    respelled: Mapping[str, str] = field(default_factory=dict)
    problem_sites: Mapping[Problem, str] = field(default_factory=dict)
    shared_folder_unread: bool = False

    @classmethod
    def from_sessions(cls, sessions: Iterable[Session]) -> Results:
        """Rehearsals are left out, and a game given twice counts once, at its latest revision."""
        latest = {s.id: s for s in sorted(sessions, key=lambda s: s.revision)}
        batch = Batch([], [], [])
        for session in latest.values():
            add_session(batch, session)
        stores = {session.store for session in latest.values() if session.notes}
        follow(batch.games, [post for store in stores for post in every_post(store)])
        return assemble(batch)

    @classmethod
    def from_store(cls, store: Store, session_ids: Iterable[str] | None = None) -> Results:
        """Every game of a data folder, or just those named."""
        return assemble(stored_games(store, session_ids))

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in TABLES}

    def filter(
        self,
        *,
        since: str | date | None = None,
        until: str | date | None = None,
        site: str | Iterable[str] | None = None,
        trainer: str | Iterable[str] | None = None,
        pack: str | Iterable[str] | None = None,
    ) -> Results:
        """The games that match. Both ends of the period are included, and are days where the game was played.

        A day is a date, "2026-03-31" or "31/03/2026"; "2026-03" and "2026" stand for the whole month or
        year. A pack is named by its id or its title, and a trainer whatever the case and accents.
        `site_list` keeps the sites asked for, or else those where the trainers asked for have played.
        A site that has no game and is not listed raises a warning.
        """
        games = self.sessions
        if since and until and read_period(until).end_time < read_period(since).start_time:
            message = _("La période du {since} au {until} finit avant de commencer.")
            raise UserError(message.format(since=since, until=until))
        if site is not None:
            listed = listed_spellings(site := _listed(site), self.site_list["site"])
            site = [listed.get(name, name) for name in site]
            _warn_of_unknown(site, known_sites(self))
        keep = pd.Series(True, index=games.index)
        if since:
            keep &= games["date"] >= read_period(since).start_time
        if until:
            keep &= games["date"] <= read_period(until).end_time
        for wanted, columns in ((site, ["site"]), (pack, ["pack_id", "pack"])):
            if wanted is not None:
                keep &= games[columns].isin(_listed(wanted)).any(axis=1)
        if trainer is not None:
            keys = set(map(trainer_key, _listed(trainer)))
            theirs = games["trainer"].isin([n for n in games["trainer"].unique() if trainer_key(n) in keys])
            keep &= theirs
            site = games["site"][theirs].tolist() if site is None else site
        chosen = _only(self, keep)
        if until:  # a later edition does not make that period's games old
            published = self.editions["edition_date"] <= read_period(until).end_time.date().isoformat()
            chosen = replace(chosen, editions=self.editions[published].reset_index(drop=True))
        if site is None:
            return chosen
        problems = map(Problem._make, self.problems.to_numpy())
        elsewhere = {problem for problem, name in self.problem_sites.items() if name not in site}
        return replace(
            chosen,
            problems=_problem_frame([problem for problem in problems if problem not in elsewhere]),
            site_list=_where(self.site_list, "site", pd.Series(site, dtype="str")),
            respelled={typed: name for typed, name in self.respelled.items() if name in site},
        )

    def similar_sites(self) -> dict[str, str]:
        """Spellings that are probably one site, each with the listed or most used one: see `map_sites`."""
        return similar_sites(self.sessions["site"].tolist(), self.site_list["site"].tolist())

    def map_sites(self, names: Mapping[str, str]) -> Results:
        """The same games with sites renamed, as {spelling: name to use}.

        `site_list` follows. Listed sites that take one name add their head counts, if all have one,
        and keep what they agree on in the other columns.
        A spelling that nothing bears raises a warning.
        """
        _warn_of_unknown(names, known_sites(self))
        merged: dict[str, list[Site]] = {}
        for row in self.site_list.to_dict("records"):
            site, count = row.pop("site"), row.pop("headcount")
            details = {str(heading): text for heading, text in row.items() if pd.notna(text)}
            merged.setdefault(names.get(site, site), []).append(Site(site, count, details))
        sites = [_as_one(name, same) for name, same in merged.items()]
        respelled = {typed: names.get(name, name) for typed, name in self.respelled.items()}
        return with_site_list(replace(_renamed(self, names), respelled=respelled), sites)

    def to_excel(self, path: StrPath) -> None:
        """A workbook: a summary, one sheet a table, and the column dictionary."""
        from reglesdor.results.workbook import workbook_bytes  # its summary needs the analysis

        write_file(path, workbook_bytes(self))

    def to_csv(self, folder: StrPath) -> None:
        """One file a table, as French Excel expects: UTF-8 with a BOM, semicolons, decimal commas.

        A name that ends in .zip gives one archive instead of a folder.
        """
        export.write_csv(self, folder)

    def to_parquet(self, folder: StrPath) -> None:
        """One typed file a table. Needs the `parquet` extra."""
        export.write_parquet(self, folder)

    def __repr__(self) -> str:
        lines = [f"<Results: {', '.join(f'{len(frame)} {name}' for name, frame in self.tables.items())}>"]
        lines += [f"  not used: {source}: {reason}" for source, reason in self.problems.head(10).to_numpy()]
        if len(self.problems) > 10:
            lines.append(f"  and {len(self.problems) - 10} more: see .problems")
        lines += [f"  {a!r} counts as {b!r}, from the site list" for a, b in self.respelled.items()]
        lines += [f"  probably one site: {a!r} and {b!r}" for a, b in self.similar_sites().items()]
        return "\n".join(lines)


def with_site_list(results: Results, sites: Sequence[Site]) -> Results:
    """Each game of a listed site takes the list's spelling of it."""
    if not sites:
        return results
    listed = listed_spellings(results.sessions["site"].unique(), [each.site for each in sites])
    respelled = {typed: name for typed, name in {**results.respelled, **listed}.items() if typed != name}
    return replace(
        _renamed(results, listed),
        site_list=_site_frame(sites),
        respelled=dict(sorted(respelled.items())),
    )


def _site_frame(sites: Sequence[Site]) -> pd.DataFrame:
    table = frame_of(SITE_LIST, [(each.site, each.headcount) for each in sites])
    for heading in detail_headings(sites):
        table[heading] = pd.Series([each.details.get(heading) for each in sites], dtype="str")
    return table


def _as_one(name: str, sites: Sequence[Site]) -> Site:
    counts = [each.headcount for each in sites if each.headcount is not None]
    values = {
        heading: {each.details[heading] for each in sites if heading in each.details}
        for heading in detail_headings(sites)
    }
    agreed = {heading: texts.pop() for heading, texts in values.items() if len(texts) == 1}
    return Site(name, sum(counts) if len(counts) == len(sites) else None, agreed)


def _renamed(results: Results, names: Mapping[str, str]) -> Results:
    games = results.sessions
    sites = pd.Series([names.get(site, site) for site in games["site"]], index=games.index, dtype="str")
    problem_sites = {problem: names.get(site, site) for problem, site in results.problem_sites.items()}
    return replace(
        results,
        sessions=games.assign(site=sites, site_mapped=games["site_mapped"] | (sites != games["site"])),
        problem_sites=problem_sites,
    )


def known_sites(results: Results) -> set[str]:
    return {*results.sessions["site"].unique(), *results.site_list["site"], *results.respelled}


def _warn_of_unknown(names: Iterable[str], known: set[str]) -> None:
    """No error, since an earlier filter may rightly have left a site without any game."""
    for name in names:
        if name not in known:
            message = _("Aucune partie ne porte le site « {site} ». Sites présents : {sites}.")
            sites = ", ".join(sorted(known - {""})) or "—"
            warnings.warn(message.format(site=name, sites=sites), stacklevel=3)


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def trainer_key(name: str) -> str:
    return fold(name) or name


def played(results: Results) -> Results:
    """Less the false starts: sessions that ended before any move or answer, or any rule of a talk."""
    games, rules = results.sessions, results.rules
    idle = (games[["turn_count", "closing_count", "response_count"]] == 0).all(axis=1)
    explained = games["session_id"].isin(set(rules.loc[rules["explained"], "session_id"]))
    taught = explained & (games["kind"] != Kind.SCREEN.value)
    false_start = games["termination"].notna() & idle & ~taught
    return _only(results, ~false_start) if false_start.any() else results


def misdated(games: pd.DataFrame) -> pd.Series[bool]:
    """The rows of `sessions` that a wrong clock has dated. They count, but say nothing about time."""
    tomorrow = pd.Timestamp(date.today() + timedelta(days=1))  # which has begun in other time zones
    return ~(games["date"].between(FIRST_DAY, tomorrow) | games["synthetic"].astype(bool))


def content_notice(games: pd.DataFrame) -> str:
    """A warning if some rows of `sessions` are made up, or rest on the example pack."""
    if games["synthetic"].any():
        return labels.synthetic_notice()
    kinds = games.loc[games["example"], "kind"]
    if kinds.isin([Kind.SCREEN.value, Kind.CARDBOARD.value]).any():
        return labels.example_games_notice()
    used = _("Le contenu d’exemple a été utilisé : il n’est le règlement d’aucune entreprise.")
    return used if len(kinds) else ""


def well_dated(results: Results) -> Results:
    doubtful = misdated(results.sessions)
    return _only(results, ~doubtful) if doubtful.any() else results


def _only(results: Results, keep: pd.Series[bool]) -> Results:
    ids = results.sessions["session_id"][keep]
    kept = {name: _where(getattr(results, name), "session_id", ids) for name in ("sessions", *ROW_COUNTS)}
    asked = pd.concat(
        [kept[name]["wording"] for name in ("answers", "responses", "closing")]
    ).drop_duplicates()
    tables: dict[str, Any] = kept | {"cards": _where(results.cards, "wording", asked)}
    return replace(results, **tables)


def assemble(batch: Batch) -> Results:
    games, problems = batch.games, batch.problems
    real = [game for game in games if not game.session.session_id.startswith(SYNTHETIC_PREFIX)]
    if 0 < len(real) < len(games):
        message = _("Parties fictives écartées, pour ne pas les mêler aux vraies : {n}.")
        problems = [*problems, Problem("reglesdor demo", message.format(n=len(games) - len(real)))]
    withdrawn = frame_of(WITHDRAWN, sorted(batch.withdrawn))
    tables: dict[str, Any] = build_frames(real or games)
    return Results(**tables, problems=_problem_frame(problems), withdrawn=withdrawn)


def local_results() -> Results:
    """The games of the user's data folder, which is not created if nothing was ever played."""
    if not (data_folder() / FILE_NAME).exists():
        message = _("Aucune partie n’est enregistrée dans {folder}. Vérifiez l’option --data.")
        raise UserError(message.format(folder=data_folder()))
    with Store(read_only=True) as store:
        return Results.from_store(store)


def stored_games(store: Store, ids: Iterable[str] | None = None) -> Batch:
    batch = Batch([], [], [])
    for session_id in store.session_ids(set_aside=True) if ids is None else dict.fromkeys(ids):
        try:
            session = Session.open(store, session_id)
            with store.reading(session_id):
                add_session(batch, session)
        except StoreError as error:
            batch.problems.append(Problem(session_id, str(error)))
    with suppress(StoreError):  # damage, which the sessions that it reaches have reported
        follow(batch.games, every_post(store))
    return batch


def _problem_frame(problems: Sequence[Problem]) -> pd.DataFrame:
    return pd.DataFrame(list(problems), columns=["source", "reason"], dtype="str")


def _where(frame: pd.DataFrame, column: str, values: pd.Series[Any]) -> pd.DataFrame:
    return frame[frame[column].isin(set(values))].reset_index(drop=True)


def read_period(day: str | date) -> pd.Period:
    try:
        if isinstance(day, date):
            return pd.Period(day.isoformat()[:10], "D")
        text = str(day).strip()
        parts = text.split("/")[::-1] if "/" in text else text.split("-")
        numbers = [int(part) for part in parts]
        if len(parts[0]) != 4:
            raise ValueError(day)
        return pd.Period(date(*[*numbers, 1, 1][:3]).isoformat(), "YMD"[len(numbers) - 1])
    except (ValueError, IndexError):
        message = _("« {day} » n’est pas une date. Écrivez par exemple 31/03/2026, 2026-03-31 ou 2026-03.")
        raise UserError(message.format(day=day)) from None
