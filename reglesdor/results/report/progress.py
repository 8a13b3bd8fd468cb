"""Is it better than last year, and did they learn? Each is a difference between two rates."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import pandas as pd

from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.results import analysis
from reglesdor.results.findings import MIN_GAMES
from reglesdor.results.report.blocks import (
    FRAGILE,
    Answer,
    Aside,
    Axis,
    Cell,
    Dot,
    Figure,
    Listing,
    Row,
    clipped,
    count,
    named,
    records,
    rule_name,
    site_count,
    titled,
)
from reglesdor.results.result_set import Results

YOUNG_YEAR = 0.25  # of the games of the year before: in January, it is too soon to compare


class Period(NamedTuple):
    name: str
    since: str
    until: str


def periods(days: Sequence[pd.Timestamp]) -> list[Period]:
    """From the games' days: the last two years that have enough, or else the halves of the only one."""
    games = Counter(day.year for day in days)
    years = sorted(year for year, number in games.items() if number >= MIN_GAMES)
    if len(years) > 2 and games[years[-1]] < YOUNG_YEAR * games[years[-2]]:
        years.pop()
    if len(years) != 1:
        return [Period(str(year), str(year), str(year)) for year in years[-2:]]
    (year,) = years
    spring = sum(day.year == year and day.month <= 6 for day in days)
    if min(spring, games[year] - spring) < MIN_GAMES:
        return []
    return [
        Period(_("janvier-juin {year}").format(year=year), f"{year}-01", f"{year}-06"),
        Period(_("juillet-décembre {year}").format(year=year), f"{year}-07", f"{year}-12"),
    ]


def change(results: Results, filtered: bool) -> Answer:
    question, games = _("Est-ce mieux que l’an dernier ?"), results.sessions
    days = games.loc[games["answer_count"] > 0, "date"].tolist()
    if not (compared := periods(days)):
        return Answer(question, _("On ne peut pas encore le dire."), [_why_not(days, filtered)])
    before, after = compared
    names = {"first": before.name, "second": after.name}
    *rules, overall = records(analysis.compare_periods(results, before[1:], after[1:]))
    if math.isnan(overall["change"]):
        why = _("{first} et {second} n’ont pas assez de cartes et de sites en commun pour être comparés.")
        return Answer(question, _("On ne peut pas le dire."), [_capital(why.format_map(names))])
    rates = _("{before} de bonnes réponses en {first}, {after} en {second}").format_map(
        names | _rates(overall)
    )
    verdicts = {1: _("Oui : {rates}."), -1: _("Non, c’est moins bien : {rates}.")}
    sentences = [_gap(overall, "change"), *_exceptions(results, rules, overall, "change")]
    if before.since != before.until:
        verdicts = {1: _("En hausse sur l’année : {rates}."), -1: _("En baisse sur l’année : {rates}.")}
        halves = _("Faute d’une autre année assez fournie, les deux semestres sont comparés.")
        narrowed = _("La sélection n’a qu’une année assez fournie : ses deux semestres sont comparés.")
        sentences.append(narrowed if filtered else halves)
    elif later := sum(day.year > int(after.until) for day in days):
        text = _("Trop peu de parties depuis ({n}) pour comparer une année plus récente.")
        sentences.append(text.format(n=formatting.number(later)))
    basis = _(
        "Au premier essai, sur les mêmes cartes et les mêmes sites ({games}, {sites}) : "
        "un changement de contenu ou de sites ne passe pas pour un progrès."
    ).format(games=labels.games(overall["games"]), sites=site_count(overall["sites"]))
    method = _(
        "Les deux taux sont ramenés au même mélange de cartes et de sites. "
        "Réponses comparées : {n_before} en {first}, {n_after} en {second}. "
        "Écartées, car leur carte ou leur site manque à une période : {left_out}."
    ).format_map(names | {key: count(overall[key]) for key in ("n_before", "n_after", "left_out")})
    rows = [row | {"n": row["n_before"] + row["n_after"]} for row in (*rules, overall)]
    header = (_capital(before.name), _capital(after.name), _("Réponses"))
    return Answer(
        question,
        verdicts.get(_direction(overall), _("Pas d’évolution nette : {rates}.")).format(rates=rates),
        [" ".join(sentences)],
        basis,
        [method, _listing(results, rows, "change", header), _key()],
        action=_("Chercher pourquoi la réussite a baissé, règle par règle.")
        if _direction(overall) < 0
        else "",
    )


def _why_not(days: Sequence[pd.Timestamp], filtered: bool) -> str:
    years = Counter(day.year for day in days)
    if not years:
        return _no_answer()
    if len(years) == 1:
        text = _("La sélection ne contient de réponses qu’en {year}.")
        return (text if filtered else _("Il n’y a de réponses qu’en {year}.")).format(year=days[0].year)
    counts = [_("{n} en {year}").format(n=years[year], year=year) for year in sorted(years)[-3:]]
    text = _("Il faut au moins {least} parties à l’écran par année ; il y en a {counts}.")
    return text.format(least=MIN_GAMES, counts=named(counts))


def _no_answer() -> str:
    return _("Aucune réponse n’est enregistrée : seules les parties à l’écran en donnent.")


def learning(results: Results) -> Answer:
    question = _("Ont-ils appris ?")
    *rules, overall = records(analysis.learning(results, overall=True))
    if not overall["n"]:
        why = _(
            "Il faut qu’une équipe réponde sur une règle en jeu, puis en manche finale "
            "après son explication. Ce n’est pas encore arrivé."
        )
        return Answer(
            question, _("On ne peut pas encore le dire."), [why if len(results.answers) else _no_answer()]
        )
    rates = _("{before} de bonnes réponses avant l’explication, {after} après").format_map(_rates(overall))
    verdicts = {
        1: _("Oui : {rates}."),
        -1: _("Non, c’est moins bien : {rates}."),
        0: _("Pas de gain net : {rates}."),
    }
    caveat = _(
        "Les mêmes équipes, sur une autre carte de la même règle ({games}). "
        "C’est un rappel quelques minutes plus tard : il ne dit pas ce qui en restera."
    )
    method = _(
        "Avant : la première carte de la règle, en jeu. Après : sa carte de la manche finale, "
        "une fois la règle expliquée. Seules comptent les équipes qui ont répondu aux deux."
    )
    if not overall["small"] and not math.isnan(overall["same_cards"]):
        check = _("En comparant chaque carte à elle-même, d’un groupe à l’autre, l’écart est de {gap}.")
        method += " " + check.format(gap=formatting.points(overall["same_cards"]))
    rows = [*(row for row in rules if row["n"]), overall]
    return Answer(
        question,
        verdicts[_direction(overall)].format(rates=rates),
        [" ".join([_gap(overall, "gain"), *_exceptions(results, rules, overall, "gain")])],
        caveat.format(games=labels.games(overall["games"])),
        [method, _listing(results, rows, "gain", (_("Avant"), _("Après"), _("Équipes"))), _key()],
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _rates(row: Row) -> dict[str, str]:
    return {moment: formatting.percent(row[moment]) for moment in ("before", "after")}


def _direction(row: Row) -> int:
    return 1 if row["low"] > 0 else -1 if row["high"] < 0 else 0


def _gap(row: Row, column: str) -> str:
    text = _("L’écart est de {gap} (fourchette à 95 % : {interval}).")
    if not _direction(row):
        text = _("L’écart, {gap}, peut venir du hasard (fourchette à 95 % : {interval}).")
    text = text.format(
        gap=formatting.points(row[column]), interval=formatting.change_interval(row["low"], row["high"])
    )
    return f"{text} {_('Peu de réponses : chiffre fragile.')}" if row["small"] else text


def _exceptions(results: Results, rules: list[Row], overall: Row, column: str) -> list[str]:
    """The rules whose clear change the total hides. Their intervals are widened, as there are several."""
    known, normal = [row for row in rules if not math.isnan(row[column])], NormalDist()
    wider = normal.inv_cdf(1 - 0.025 / max(len(known), 1)) / normal.inv_cdf(0.975)
    moved: dict[int, list[str]] = {1: [], -1: [], 0: []}
    for row, pack in zip(known, _packs(results, known), strict=True):
        name = _("{rule} de « {pack} »").format(rule=titled(row), pack=clipped(pack)) if pack else titled(row)
        bounds = {end: row[column] + wider * (row[end] - row[column]) for end in ("low", "high")}
        moved[_direction(bounds)].append(name)
    texts = {
        1: ngettext(
            "La règle {rules} progresse nettement.",
            "Les règles {rules} progressent nettement.",
            len(moved[1]),
        ),
        -1: ngettext(
            "La règle {rules} recule nettement.", "Les règles {rules} reculent nettement.", len(moved[-1])
        ),
    }
    return [
        text.format(rules=named(moved[direction]))
        for direction, text in texts.items()
        if moved[direction] and direction != _direction(overall)
    ]


def _packs(results: Results, rules: list[Row]) -> list[str]:
    """Each rule's pack, if there are several, since they do not share numbers."""
    titles = dict(zip(results.sessions["pack_id"].tolist(), results.sessions["pack"].tolist(), strict=True))
    several = len({row["pack_id"] for row in rules}) > 1
    return [titles[row["pack_id"]] if several else "" for row in rules]


def _key() -> Aside:
    return Aside(
        _(
            "Le trait noir marque zéro : une fourchette qui le traverse ne montre pas d’écart net. "
            "Sur plusieurs règles, l’une peut s’en écarter par hasard."
        )
    )


def _listing(results: Results, rows: list[Row], column: str, names: tuple[str, str, str]) -> Listing:
    """`rows` ends with the one for all rules. `names` heads the two rates and the count."""
    widest = max(abs(row[end]) for row in rows for end in ("low", "high") if not math.isnan(row[end]))
    reach = max(math.ceil(widest * 10), 1) / 10
    *rules, overall = rows
    titles = [
        f"{rule_name(row)} ({pack})" if pack else rule_name(row)
        for row, pack in zip(rules, _packs(results, rules), strict=True)
    ]
    cells: list[list[Cell]] = []
    for row, name in zip(rows, [*titles, overall["title"]], strict=True):
        value, low, high = (0.5 + row[key] / reach / 2 for key in (column, "low", "high"))
        style = ("unclear", "up", "flagged")[_direction(row)] + (" small" if row["small"] else "")
        known = not math.isnan(value)
        figures = (
            formatting.change(row[column]) + (FRAGILE if row["small"] else "") if known else "—",
            formatting.change_interval(row["low"], row["high"]),
        )
        dot = Dot(value, low, high, style, mark=0.5) if known else _("rien à comparer")
        cells.append([name, *map(Figure, _rates(row).values()), dot, *map(Figure, figures), count(row["n"])])
    axis = Axis([formatting.change(end) for end in (-reach, 0, reach)])
    header = (_("Règle"), *names[:2], axis, _("Écart en points"), _("Fourchette à 95 %"), names[2])
    return Listing("", header, cells, total=True)
