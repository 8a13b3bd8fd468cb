"""Does every site play the official pack?"""

from collections import defaultdict
from dataclasses import replace

import pandas as pd

from reglesdor.i18n import N_, _, formatting, labels
from reglesdor.results import analysis
from reglesdor.results.report.blocks import (
    Answer,
    Listing,
    Row,
    Warned,
    clipped,
    count,
    named,
    records,
    site_count,
)
from reglesdor.results.result_set import Results

_FAULTS = {
    "other": N_("Sur un autre contenu que celui en vigueur : {sites}."),
    "invalid": N_("Sur une édition retirée, ou que le siège n’a pas publiée : {sites}."),
    "variant": N_("Sur une variante : {sites}."),
    "overdue": N_("Sur une ancienne édition : {sites}."),
    "unofficial": N_("Sur un contenu non publié : {sites}."),
    "clash": N_("Deux contenus différents portent le même numéro d’édition : {sites}."),
    "behind": N_("Sur une ancienne édition, sans séance depuis la nouvelle : {sites}."),
}
_STAMP = ["pack_id", "pack", "edition", "edition_date", "fingerprint"]
_LISTS_LENGTH = 300  # shared between the faults that are found


def played_editions(results: Results, among: Results | None) -> list[Row]:
    """Nothing for a trainer on her own, even if she publishes her pack."""
    in_force = bool(results.editions["in_force"].any())
    if among is not None and not in_force:  # a newer edition may be known only from another site's games
        games = among.sessions
        seen = games.loc[(games["edition"] > 0) & ~games["variant"], _STAMP].drop_duplicates()
        results = replace(results, editions=pd.concat([results.editions, seen.assign(in_force=False)]))
    if results.editions.empty and not results.sessions["edition"].any():
        return []
    rows = [row | {"fault": _fault(row, in_force)} for row in records(analysis.editions(results))]
    several = len(results.site_list) or (among or results).sessions["site"].nunique() > 1
    wanted = several or any(row["fault"] for row in rows)
    return sorted(rows, key=lambda row: labels.site_order(row["site"])) if wanted else []


def _fault(row: Row, in_force: bool) -> str:
    """With a pack in force, a site is judged by its last session alone."""
    if in_force and not row["latest"]:
        return ""
    if in_force and not row["in_force"] and row["status"] != "no edition":
        return "other"
    if row["status"] == "invalid":
        return "invalid"
    if row["status"] == "old":
        return "overdue" if row["overdue"] else "behind"
    if row["status"] == "no edition":
        return "unofficial" if row["latest"] else ""
    if row["status"] == "variant":
        return "variant"
    return "clash" if row["clash"] else ""


def card_versions(results: Results) -> dict[str, str]:
    """By wording, the cards that the newest edition may not have: their right answer may have changed."""
    games = results.sessions
    if not games["edition"].any():
        return {}
    newest = {row["pack_id"]: row["newest"] for row in records(analysis.editions(results))}
    about = records(games[["session_id", "pack_id", "edition", "variant"]])
    played = {game["session_id"]: (not game["variant"], game["edition"], game["pack_id"]) for game in about}
    latest: dict[str, tuple[bool, int, str]] = {}
    for table in (results.answers, results.closing):
        for wording, game in zip(table["wording"].tolist(), table["session_id"].tolist(), strict=True):
            latest[wording] = max(played[game], latest.get(wording, played[game]))
    return {
        wording: _("édition {n}").format(n=number) if official else _("variante")
        for wording, (official, number, pack) in latest.items()
        if not official or 0 < number != newest.get(pack, number)
    }


def last_played(rows: list[Row]) -> dict[str, str]:
    """By site, the edition of its last session."""
    return {row["site"]: _edition(row) for row in rows if row["latest"]}


def _edition(row: Row) -> str:
    if row["fault"] == "other":
        return Warned(_("autre contenu"))
    text = {
        "current": _("n°\u00a0{n}"),
        "old": _("n°\u00a0{n}, ancienne"),
        "variant": _("variante"),
        "invalid": _("n°\u00a0{n}, non valable"),
        "no edition": _("non publié"),
    }[row["status"]].format(n=row["edition"])
    return Warned(text) if row["fault"] else text


def answer(rows: list[Row]) -> Answer:
    faults = {fault: _sites([row for row in rows if row["fault"] == fault]) for fault in _FAULTS}
    faults = {fault: sites for fault, sites in faults.items() if sites}
    astray = len(_sites([row for row in rows if row["fault"]]))
    headline = _("Oui : chaque site a joué la dernière édition à sa dernière séance.")
    if astray:
        headline = _("Non : {sites} à mettre à jour.").format(sites=site_count(astray))
    sentences = [
        _(_FAULTS[fault]).format(sites=named([clipped(site) for site in sites], _LISTS_LENGTH // len(faults)))
        for fault, sites in faults.items()
    ]
    packs = _by_pack(rows)
    if len(packs) > 1:
        sentences += [_on_pack(same, _LISTS_LENGTH // len(packs)) for same in packs]
        if not astray:
            headline = _("Non : les sites jouent {n} contenus différents.").format(n=len(packs))
    strayed = [
        row
        for row in rows
        if len(packs) > 1 or row["fault"] or row["old_sessions"] or row["variant_sessions"]
    ]
    return Answer(
        _("Tous jouent-ils la même édition ?"),
        headline,
        sentences,
        _("Ce contrôle protège des erreurs, pas de la fraude."),
        [_listing(strayed)] if strayed else (),
        action=_("Vérifier l’édition de {sites}.").format(sites=site_count(astray)) if astray else "",
    )


def _by_pack(rows: list[Row]) -> list[list[Row]]:
    """The sites that are up to date. They only differ where head office has put no pack in force."""
    packs = defaultdict[str, list[Row]](list)
    for row in rows:
        if row["latest"] and not row["fault"]:
            packs[row["pack_id"]].append(row)
    return list(packs.values())


def _on_pack(rows: list[Row], length: int) -> str:
    sites = named([clipped(site) for site in _sites(rows)], length)
    return _("Sur « {pack} » : {sites}.").format(pack=clipped(rows[0]["pack"]), sites=sites)


def _sites(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(labels.site(row["site"]) for row in rows))


def _listing(rows: list[Row]) -> Listing:
    header = (
        _("Site"),
        _("Dernier contenu joué"),
        _("Édition"),
        _("Séances"),
        _("Dont sur une édition dépassée"),
        _("Dont sur une variante"),
    )
    cells = [
        (
            labels.site(row["site"]),
            _("{pack}, le {day}").format(pack=row["pack"], day=formatting.short_day(row["last_session"])),
            _edition(row),
            *(count(row[column]) for column in ("sessions", "old_sessions", "variant_sessions")),
        )
        for row in rows
    ]
    return Listing(_("Anciennes éditions et variantes"), header, cells, folded=True)
