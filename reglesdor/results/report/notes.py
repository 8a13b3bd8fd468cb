"""What do the depots tell us? The trainers' field notes."""

from collections import Counter

import pandas as pd

from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.results import analysis
from reglesdor.results.analysis.answers import RULE
from reglesdor.results.report.blocks import (
    Answer,
    Aside,
    Blocks,
    Cell,
    Figure,
    Listing,
    Row,
    beginning,
    by_pack,
    cited,
    clipped,
    count,
    named,
    records,
    rule_key,
    rule_name,
    site_count,
)
from reglesdor.results.result_set import Results

QUOTED = 3
QUOTE_LENGTH = 130
LISTED = 120


def answer(results: Results) -> Answer:
    question = _("Que nous dit le terrain ?")
    if results.notes.empty:
        how = _("L’animateur peut noter ce que le groupe dit d’une règle.")
        return Answer(question, _("Aucune remontée n’a été notée."), [how] if len(results.sessions) else [])
    notes = analysis.field_notes(results).sort_values("date", ascending=False, kind="stable")
    sites = Counter(notes["site"].tolist())
    ruled = notes.dropna(subset="rule")
    rules = Counter(zip(ruled["rule"].tolist(), ruled["title"].tolist(), strict=True))
    headline = ngettext("{n} remontée", "{n} remontées", len(notes)).format(n=formatting.number(len(notes)))
    sentences = []
    if len(notes) > QUOTED and rules:
        most = [f"{cited({'rule': rule, 'title': title})} ({n})" for (rule, title), n in rules.most_common(2)]
        sentences.append(_("Les plus citées : {rules}.").format(rules=named(most, 200)))
    if len(sites.keys() - {""}) > 1:
        headline = _("{notes}, venues de {sites}").format(
            notes=headline, sites=site_count(len(sites.keys() - {""}))
        )
        busiest = [f"{clipped(labels.site(site))} ({n})" for site, n in sites.most_common()]
        sentences.append(_("Par site : {sites}.").format(sites=named(busiest, 90)))
    sentences.insert(0, _follow_up(results))
    distinct = notes.drop_duplicates("text")
    quoted = records(_newest_of_each_site(distinct, QUOTED))
    quotes = [(beginning(row["text"], QUOTE_LENGTH), _source(row)) for row in quoted]
    all_quoted = len(notes) == len(quoted) and all(len(row["text"]) <= QUOTE_LENGTH for row in quoted)
    return Answer(
        question,
        f"{headline}.",
        [" ".join(sentences)] if sentences else [],
        detail=() if all_quoted else list(_detail(results, notes)),
        detail_title=_("Les remontées du terrain"),
        quotes=quotes,
    )


def _follow_up(results: Results) -> str:
    summary = analysis.notes_summary(results)
    text = _("Ouvertes : {open}. Urgentes : {urgent}. En retard : {overdue}.").format(**summary._asdict())
    if summary.median_days is None:
        return text
    days = round(summary.median_days)
    delay = ngettext("Délai médian de réponse : {n} jour.", "Délai médian de réponse : {n} jours.", days)
    return f"{text} {delay.format(n=days)}"


def _newest_of_each_site(notes: pd.DataFrame, most: int) -> pd.DataFrame:
    """Each site's newest, then its next, and so on: a talkative site does not crowd the others out."""
    return notes.iloc[notes.groupby("site").cumcount().to_numpy().argsort(kind="stable")[:most]]


def _source(row: Row) -> str:
    parts = [clipped(labels.site(row["site"]), 40), formatting.short_day(row["date"])]
    return " · ".join([*parts, cited(row)] if _has_rule(row) else parts)


def _has_rule(row: Row) -> bool:
    return bool(pd.notna(row["rule"]))


def _subject(row: Row) -> str:
    return rule_name(row) if _has_rule(row) else _("Sans règle")


def _detail(results: Results, notes: pd.DataFrame) -> Blocks:
    if len(notes) > QUOTED:
        counts = notes.groupby([*RULE, "site"], dropna=False).size().reset_index(name="notes")
        yield from by_pack(results, counts, _by_rule)
        if notes["site"].nunique() > 1:
            yield from by_pack(results, counts, _by_site)
    listed = records(_newest_of_each_site(notes, LISTED).sort_values(["site", "pack_id", "rule"]))
    listed.sort(key=lambda row: labels.site_order(row["site"]))
    sites: dict[str, list[list[Cell]]] = {}
    for row in listed:
        day = Figure(formatting.short_day(row["date"]))
        sites.setdefault(row["site"], []).append([_subject(row), row["text"], day])
    rows = [
        ["" if place else labels.site(site), *cells]
        for site, own in sites.items()
        for place, cells in enumerate(own)
    ]
    yield Listing(
        _("Ce qui a été dit"), (_("Site"), _("Règle"), _("Remontée"), _("Date")), rows, style="notes"
    )
    if len(listed) < len(notes):
        text = _(
            "Seules {n} remontées sur {all} sont citées : les plus récentes de chaque site. "
            "Choisissez un site ou une période pour en lire d’autres ; "
            "toutes sont dans la feuille « notes » du classeur des données."
        )
        yield Aside(text.format(n=len(listed), all=formatting.number(len(notes))))


def _by_rule(counts: list[Row]) -> Listing:
    rules: dict[str, list[int]] = {}
    for row in counts:
        rules.setdefault(_subject(row), []).append(row["notes"])
    rows = [(rule, count(sum(own)), count(len(own))) for rule, own in rules.items()]
    return Listing("", (_("Règle"), _("Remontées"), _("Sites")), rows)


def _heading(row: Row) -> str:
    return _("Règle {n}").format(n=row["rule"]) if _has_rule(row) else _("Sans règle")


def _by_site(counts: list[Row]) -> Listing:
    cells = Counter[tuple[str, str]]()
    for row in counts:
        cells[row["site"], _heading(row)] += row["notes"]
    ruled = sorted(filter(_has_rule, counts), key=lambda row: row["rule"])
    rules = list(dict.fromkeys(map(_heading, [*ruled, *counts])))
    rows = [
        (labels.site(site), *(Figure(cells[site, rule] or "—") for rule in rules))
        for site in sorted({row["site"] for row in counts}, key=labels.site_order)
    ]
    header = (_("Site"), *rules)
    return Listing(
        _("Nombre de remontées par site et par règle"), header, rows, folded=True, key=rule_key(ruled)
    )
