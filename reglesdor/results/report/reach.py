"""Whom have we reached? Sessions and participations against head counts, and the table of sites."""

from dataclasses import replace
from datetime import date

import pandas as pd

from reglesdor.game import Kind
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.results import analysis
from reglesdor.results.report.blocks import (
    Answer,
    Aside,
    Bar,
    Blocks,
    Cell,
    Figure,
    Lacking,
    Listing,
    Reasoned,
    Row,
    Warned,
    clipped,
    count,
    named,
    records,
    site_count,
)
from reglesdor.results.result_set import Results, misdated, well_dated


def answer(
    results: Results,
    among: Results | None,
    editions: dict[str, str],
    due: dict[str, Reasoned],
    filtered: bool,
) -> Answer:
    """`editions` says what each site last played, if that is worth a column, and `due` its next rule."""
    question = _("Qui avons-nous touché ?")
    sites = sorted(records(analysis.reach(results)), key=lambda row: labels.site_order(row["site"]))
    nothing = (
        _("Aucune séance dans cette sélection.")
        if filtered
        else _("Aucune séance n’a encore été enregistrée.")
    )
    if results.shared_folder_unread:
        nothing = _("On ne peut pas le dire.")
    if not sites:
        return Answer(question, nothing)
    dated = well_dated(results)
    since = _last_year(dated, among or results)
    recent = {row["site"]: row for row in (_reach_since(dated, since) if since else sites)}
    in_a_room = dated.sessions[dated.sessions["kind"] != Kind.REFRESHER.value]
    last = in_a_room.groupby("site")["date"].max()
    sites = [
        row | {"recent": recent.get(row["site"]), "last_session": last.get(row["site"])} for row in sites
    ]
    never = [row for row in sites if row["site"] and not row["sessions"]]
    lapsed = [row for row in sites if row["listed"] and row["sessions"] and not row["recent"]["sessions"]]
    undated = set(results.sessions.loc[misdated(results.sessions), "site"])
    lapsed = [row for row in lapsed if row["site"] not in undated]
    sentences = [_kinds(sites), _against_head_counts(sites, since), _completions(sites)]
    if never:
        text = (
            _("Aucune séance dans cette sélection : {sites}.") if filtered else _("Aucune séance : {sites}.")
        )
        sentences.append(Warned(text.format(sites=_names(never))))
    if since and lapsed:
        text = _("Aucune séance depuis le {day} : {sites}.")
        sentences.append(text.format(day=formatting.day(since), sites=_names(lapsed, 90)))
    action = _("Programmer une partie ou un « Quart d’heure sécurité » sur {sites}.").format(
        sites=site_count(len(never + lapsed))
    )
    return Answer(
        question,
        _headline(sites) if len(results.sessions) else nothing,
        list(filter(None, sentences)),
        _caveat(sites),
        list(_table(sites, since, editions, due)),
        action=action if (never or lapsed) and not filtered else "",
    )


def _last_year(results: Results, every_site: Results) -> date | None:
    """The first day of the last twelve months, if some sessions are older: a head count is for one year."""
    if results.site_list.empty or results.sessions.empty:
        return None
    games = every_site.sessions
    since = games.loc[~misdated(games), "date"].max() - pd.DateOffset(years=1) + pd.Timedelta(days=1)
    return since.date() if results.sessions["date"].min() < since else None


def _reach_since(results: Results, since: date) -> list[Row]:
    games = results.sessions  # the only table of games that `reach` reads
    return records(analysis.reach(replace(results, sessions=games[games["date"] >= pd.Timestamp(since)])))


def _total(sites: list[Row], column: str) -> int:
    return int(sum(row[column] for row in sites if pd.notna(row[column])))


def _names(sites: list[Row], length: int = 190) -> str:
    return named([clipped(row["site"]) for row in sites], length)


def _sessions(number: int) -> str:
    return ngettext("{n} séance", "{n} séances", number).format(n=formatting.number(number))


def _participations(number: int) -> str:
    return ngettext("{n} participation", "{n} participations", number).format(n=formatting.number(number))


def _headline(sites: list[Row]) -> str:
    sessions, people = _total(sites, "sessions"), _total(sites, "people")
    if not sessions:
        return _("Aucune séance tenue.")
    text = _sessions(sessions)
    if people:
        exact, floor = _("{participations} en {sessions}"), _("Au moins {participations} en {sessions}")
        text = (floor if _total(sites, "uncounted") else exact).format(
            participations=_participations(people), sessions=text
        )
    listed = [row for row in sites if row["listed"]]
    active = [row for row in sites if row["sessions"] and row["site"]]
    reached = sum(row["listed"] for row in active)
    where = site_count(len(active)) if len(active) > 1 else ""
    if len(listed) > 1:
        where = _("{sites} sur {all}").format(sites=site_count(reached), all=len(listed))
        if others := len(active) - reached:
            where = _("{sites} et {others} hors liste").format(sites=where, others=site_count(others))
    return _("{what}, dans {where}.").format(what=text, where=where) if where else f"{text}."


def _kinds(sites: list[Row]) -> str:
    """The subtitle already counts games, talks and welcomes."""
    cardboard = _total(sites, Kind.CARDBOARD.value)
    return _("Dont {games} sur carton.").format(games=labels.games(cardboard)) if cardboard else ""


def _completions(sites: list[Row]) -> str:
    total = _total(sites, "completions")
    text = ngettext(
        "Hors séance : {n} rappel terminé à distance.",
        "Hors séance : {n} rappels terminés à distance (une personne peut en terminer plusieurs).",
        total,
    )
    return text.format(n=formatting.number(total)) if total else ""


def _measured(sites: list[Row]) -> list[Row]:
    """The figures of the last twelve months, for the sites that can be set against a head count."""
    return [row["recent"] for row in sites if row["listed"] and pd.notna(row["recent"]["share_at_least"])]


def _against_head_counts(sites: list[Row], since: date | None) -> str:
    measured = _measured(sites)
    if not _total(sites, "sessions") or not measured:
        return ""
    people, headcount = _total(measured, "people"), _total(measured, "headcount")
    when = _("Sur la période")
    if since:
        when = _("Sur douze mois, depuis le {day}").format(day=formatting.day(since))
    if len(measured) < sum(row["listed"] or bool(row["sessions"]) for row in sites):
        when += ", " + _("dans {sites} où le calcul est possible").format(sites=site_count(len(measured)))
    exact = _("{when} : {participations} pour un effectif de {headcount}, soit {share}.")
    floor = _("{when} : au moins {participations} pour un effectif de {headcount}, soit {share} ou plus.")
    return (floor if _total(measured, "uncounted") else exact).format(
        when=when,
        participations=_participations(people),
        headcount=formatting.number(headcount),
        share=formatting.percent(people / headcount),
    )


def _caveat(sites: list[Row]) -> str:
    uncounted = _total(sites, "uncounted")
    declared = _(
        "Ce sont les participations déclarées à la préparation, et non des personnes distinctes : "
        "qui vient deux fois compte deux fois."
    )
    unknown = _("Le nombre de joueurs manque pour {sessions}.").format(sessions=_sessions(uncounted))
    return " ".join(text for text, n in ((declared, _total(sites, "people")), (unknown, uncounted)) if n)


def _table(
    sites: list[Row], since: date | None, editions: dict[str, str], due: dict[str, Reasoned]
) -> Blocks:
    has_list, measured = any(row["listed"] for row in sites), _measured(sites)
    people, headcount = _total(measured, "people"), _total(measured, "headcount")
    recent = [row["recent"] for row in sites if row["recent"]]
    talks, remote = _total(sites, Kind.TALK.value), _total(sites, "completions")
    share = people / headcount if headcount else float("nan")
    shares = [
        _share(row["recent"]["share_at_least"], row["recent"]["uncounted"]) if row["listed"] else Figure("—")
        for row in sites
    ]
    # heading: whether it is shown, its cells, and its total
    columns: dict[str, tuple[object, list[Cell], Cell]] = {
        _("Site"): (True, [_site(row, has_list) for row in sites], _("Total")),
        _("Séances"): (True, [count(row["sessions"]) for row in sites], count(_total(sites, "sessions"))),
        _("Dont quarts d’heure"): (talks, [count(row[Kind.TALK.value]) for row in sites], count(talks)),
        _("Participations"): (True, [_people([row]) for row in sites], _people(sites)),
        _("Dont sur 12\u00a0mois"): (
            since,
            [_people([row["recent"]] if row["recent"] else []) for row in sites],
            _people(recent),
        ),
        _("Effectif"): (
            any(pd.notna(row["headcount"]) for row in sites),
            [count(row["headcount"]) for row in sites],
            count(sum(row["headcount"] for row in sites if pd.notna(row["headcount"]))),
        ),
        _("Part de l’effectif"): (measured, shares, _share(share, _total(measured, "uncounted"))),
        _("Rappels à distance"): (remote, [count(row["completions"]) for row in sites], count(remote)),
        _("Dernière séance"): (True, [_last_session(row) for row in sites], ""),
        _("Édition"): (editions, [editions.get(row["site"], "") for row in sites], ""),
        _("Prochaine règle, et pourquoi"): (due, [due.get(row["site"], "—") for row in sites], ""),
    }
    shown = {name: [*cells, total] for name, (wanted, cells, total) in columns.items() if wanted}
    rows = list(zip(*shown.values(), strict=True))
    titles = {due[row["site"]].key for row in sites if row["site"] in due} - {""}
    key = " · ".join(sorted(titles, key=labels.site_order))
    yield Listing("", list(shown), rows if len(sites) > 1 else rows[:1], total=len(sites) > 1, key=key)
    if due:
        yield Aside(
            _(
                "La prochaine règle est à prendre en « Quart d’heure sécurité » : une règle jamais abordée, "
                "sinon la plus ancienne. Une règle souvent manquée revient plus tôt."
            )
        )
    if measured:
        text = _("La part rapporte des participations à l’effectif : elle peut dépasser 100 %.")
        if since:
            text += " " + _("Elle est calculée sur douze mois, depuis le {day}.").format(
                day=formatting.day(since)
            )
        if len(measured) < len(sites):
            basis = _("Celle du total ne compte que {sites} : {people} sur {headcount}.")
            text += " " + basis.format(
                sites=site_count(len(measured)), people=count(people), headcount=count(headcount)
            )
        yield Aside(text)
    if _total(sites, "uncounted"):
        yield Aside(_("+ ou ? : le nombre de joueurs manque pour une partie des séances, ou pour toutes."))


def _site(row: Row, has_list: bool) -> str:
    unlisted = has_list and row["site"] and not row["listed"]
    return _("{site} (hors liste)").format(site=row["site"]) if unlisted else labels.site(row["site"])


def _people(sites: list[Row]) -> Figure:
    people = _total(sites, "people")
    if not _total(sites, "uncounted"):
        return count(people)
    return Figure(f"{count(people)}+" if people else "?")


def _share(share: float, uncounted: int) -> Cell:
    if pd.isna(share):
        return Figure("—")
    return Bar(share, formatting.percent(share) + ("+" if uncounted else ""))


def _last_session(row: Row) -> Cell:
    if row["last_session"] is None:
        return Lacking(_("date improbable") if row["sessions"] else _("aucune"))
    return Figure(formatting.short_day(row["last_session"]))
