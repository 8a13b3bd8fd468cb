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
    Warned,
    beginning,
    by_pack,
    cited,
    clipped,
    count,
    named,
    records,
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
    notes = _most_pressing_first(results)
    ruled = notes.dropna(subset="rule")
    rules = Counter(zip(ruled["rule"].tolist(), ruled["title"].tolist(), strict=True))
    headline = ngettext("{n} remontée", "{n} remontées", len(notes)).format(n=formatting.number(len(notes)))
    if (sites := len(set(notes["site"]) - {""})) > 1:
        headline = _("{notes}, venues de {sites}").format(notes=headline, sites=site_count(sites))
    sentences = [_follow_up(results)]
    if len(notes) > QUOTED and rules:
        most = [f"{cited({'rule': rule, 'title': title})} ({n})" for (rule, title), n in rules.most_common(2)]
        sentences.append(_("Les plus citées : {rules}.").format(rules=named(most, 200)))
    quoted = records(notes.drop_duplicates("text").head(QUOTED))
    quotes = [(beginning(row["text"], QUOTE_LENGTH), _source(row)) for row in quoted]
    all_quoted = len(notes) == len(quoted) and all(len(row["text"]) <= QUOTE_LENGTH for row in quoted)
    pressing = int((notes["urgent"] | notes["overdue"]).sum())
    action = ngettext(
        "Traiter {n} remontée urgente ou en retard.",
        "Traiter {n} remontées urgentes ou en retard.",
        pressing,
    )
    return Answer(
        question,
        f"{headline}.",
        sentences,
        detail=() if all_quoted else list(_detail(results, notes)),
        detail_title=_("Les remontées du terrain"),
        quotes=quotes,
        action=action.format(n=formatting.number(pressing)) if pressing else "",
    )


def _follow_up(results: Results) -> str:
    summary = analysis.notes_summary(results)
    text = _("Ouvertes : {open}. Urgentes : {urgent}. En retard : {overdue}.").format(**summary._asdict())
    if summary.median_days is None:
        return text
    days = round(summary.median_days)
    delay = ngettext("Délai médian de réponse : {n} jour.", "Délai médian de réponse : {n} jours.", days)
    return f"{text} {delay.format(n=days)}"


def _most_pressing_first(results: Results) -> pd.DataFrame:
    """Urgent, overdue, open, then closed. Sites take turns, so that none crowds the others out."""
    key, states = ["session_id", "rule", "text"], ["urgent", "overdue", "open"]
    notes = analysis.field_notes(results).merge(analysis.notes_to_follow(results)[[*key, *states]], on=key)
    notes["urgent"] = notes["open"] & notes["urgent"].fillna(False).astype(bool)
    notes = notes.sort_values("date", ascending=False, kind="stable")
    notes["turn"] = notes.groupby([*states, "site"]).cumcount()
    return notes.sort_values([*states, "turn"], ascending=[False, False, False, True])


def _state(row: Row) -> str:
    if row["urgent"]:
        return Warned(_("urgente, en retard") if row["overdue"] else _("urgente"))
    if row["overdue"]:
        return Warned(_("en retard"))
    return _("ouverte") if row["open"] else _("close")


def _source(row: Row) -> str:
    parts = [clipped(labels.site(row["site"]), 40), formatting.short_day(row["date"]), _state(row)]
    return " · ".join([*parts, cited(row)] if _has_rule(row) else parts)


def _has_rule(row: Row) -> bool:
    return bool(pd.notna(row["rule"]))


def _subject(row: Row) -> str:
    return rule_name(row) if _has_rule(row) else _("Sans règle")


def _detail(results: Results, notes: pd.DataFrame) -> Blocks:
    if len(notes) > QUOTED:
        counts = notes.groupby([*RULE, "site"], dropna=False).size().reset_index(name="notes")
        yield from by_pack(results, counts, _by_rule)
    listed = notes.head(LISTED)
    for title, is_open in ((_("Remontées ouvertes"), True), (_("Remontées closes"), False)):
        if rows := list(map(_cells, records(listed[listed["open"] == is_open]))):
            header = _("Site"), _("Règle"), _("Remontée"), _("Date"), _("Suivi")
            yield Listing(title, header, rows, folded=not is_open, style="notes")
    if len(listed) < len(notes):
        text = _(
            "Seules {n} remontées sur {all} sont citées : les plus pressantes, puis les plus récentes. "
            "Choisissez un site ou une période pour en lire d’autres ; "
            "toutes sont dans la feuille « notes » du classeur des données."
        )
        yield Aside(text.format(n=len(listed), all=formatting.number(len(notes))))


def _cells(row: Row) -> list[Cell]:
    day = Figure(formatting.short_day(row["date"]))
    return [labels.site(row["site"]), _subject(row), row["text"], day, _state(row)]


def _by_rule(counts: list[Row]) -> Listing:
    rules: dict[str, list[int]] = {}
    for row in counts:
        rules.setdefault(_subject(row), []).append(row["notes"])
    rows = [(rule, count(sum(own)), count(len(own))) for rule, own in rules.items()]
    return Listing("", (_("Règle"), _("Remontées"), _("Sites")), rows)
