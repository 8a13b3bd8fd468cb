"""The detail of the answers given in play: by rule, site, month and card."""

from bisect import bisect
from collections.abc import Iterator

import pandas as pd

from reglesdor.i18n import N_, _, formatting, labels
from reglesdor.results import analysis
from reglesdor.results.analysis.answers import RULE, Evidence, on_screen
from reglesdor.results.analysis.success import SMALL_SAMPLE
from reglesdor.results.findings import cards_to_review
from reglesdor.results.report.blocks import (
    TITLE_LENGTH,
    Aside,
    Block,
    Blocks,
    Cell,
    Heat,
    Listing,
    Row,
    Timeline,
    beginning,
    by_pack,
    count,
    percent_axis,
    rate_dot,
    rate_figures,
    rate_header,
    records,
    rule_name,
)
from reglesdor.results.report.editions import card_versions
from reglesdor.results.result_set import Results, misdated

LISTED_CHOICES = 8
DRAWN_MONTHS = 60
HEAT_STEPS = (0.4, 0.55, 0.7, 0.85)

_REASONS = {
    "far_below_rule": N_("Bien moins réussie que les autres cartes de sa règle"),
    "wrong_choice_wins": N_("Un mauvais choix l’emporte sur la réponse attendue"),
    "overruled": N_("Les animateurs contredisent souvent la carte"),
    "too_easy": N_("Trop facile"),
}


def sections(results: Results, found: pd.DataFrame) -> list[tuple[str, list[Block]]]:
    if results.answers.empty and results.closing.empty:
        return []
    parts = {
        _("La réussite, règle par règle"): _rules(results, found),
        _("La réussite, d’un site à l’autre"): _sites(results, found),
        _("Quelles erreurs, quelles cartes ?"): _cards(results, found),
        _("Toutes les règles sont-elles expliquées ?"): _coverage(results),
    }
    return [(title, blocks) for title, part in parts.items() if (blocks := list(part))]


def data_to_check(results: Results, filtered: bool) -> list[tuple[str, list[Block]]]:
    blocks = list(_data(results, filtered))
    return [(_("Données à vérifier"), blocks)] if blocks else []


def _flagged(found: pd.DataFrame, kind: str, keys: list[str]) -> set[tuple[object, ...]]:
    weak = (row for row in records(found) if row["kind"] == kind and row["evidence"] != "closing")
    return {tuple(row[key] for key in keys) for row in weak}


def _rules(results: Results, found: pd.DataFrame) -> Blocks:
    weak = _flagged(found, "rule", RULE)

    def listing(rows: list[Row]) -> Listing:
        dots = [rate_dot(row, tuple(row[key] for key in RULE) in weak) or _("aucune réponse") for row in rows]
        cells = [(rule_name(row), dot, *rate_figures(row)) for row, dot in zip(rows, dots, strict=True)]
        return Listing("", (_("Règle"), percent_axis(), *rate_header()), cells)

    yield _(
        "Seul compte ici le premier essai sur chaque règle. Le point est le taux observé ; la fourchette "
        "donne les valeurs plausibles. Plus elle est large, moins on en sait."
    )
    yield from by_pack(results, analysis.by_rule(results), listing)
    if weak:
        yield Aside(_("Un losange rouge marque un écart net, que le hasard explique mal."))
    others: dict[Evidence, str] = {
        "later": _("Deuxièmes et troisièmes essais, qui suivent une erreur"),
        "closing": _("Chiffres de la manche finale"),
    }
    for evidence, title in others.items():
        asked = [row for row in records(analysis.by_rule(results, evidence)) if row["n"]]
        if figures := [(rule_name(row), *rate_figures(row)) for row in asked]:
            yield Listing(title, (_("Règle"), *rate_header()), figures, folded=True)


def _sites(results: Results, found: pd.DataFrame) -> Blocks:
    if len(sites := records(analysis.by_site(results))) < 2:
        return
    weak = _flagged(found, "site", ["site"])
    yield _(
        "Les sites ne tombent pas tous sur les mêmes cartes. Comparez donc chacun au trait noir : "
        "la réussite des autres sites sur ses cartes. Ce n’est pas un classement."
    )
    rows = []
    for row in sorted(sites, key=lambda row: labels.site_order(row["site"])):
        dot = rate_dot(row, (row["site"],) in weak, None if pd.isna(row["others"]) else row["others"])
        rows.append((labels.site(row["site"]), dot or _("aucune réponse"), *rate_figures(row)))
    yield Listing("", (_("Site"), percent_axis(), *rate_header()), rows)
    yield from by_pack(results, analysis.rule_by_site(results), _heat_table)


def _heat_table(cells: list[Row]) -> Listing:
    sites: dict[str, list[Row]] = {}
    for cell in cells:
        sites.setdefault(cell["site"], []).append(cell)
    columns = next(iter(sites.values()))
    rules = [_("Règle {n}").format(n=cell["rule"]) for cell in columns]
    rows: list[list[Cell]] = [
        [labels.site(site), *map(_heat, sites[site])]
        for site in sorted(sites, key=labels.site_order)
        if any(cell["n"] for cell in sites[site])
    ]
    blanks = _("Case blanche : peu de réponses. Tiret : règle jamais posée sur ce site.")
    key = " · ".join([blanks, *map(rule_name, columns)])
    return Listing(_("Réussite par règle et par site"), (_("Site"), *rules), rows, folded=True, key=key)


def _heat(cell: Row) -> Heat:
    level = None if cell["small"] else bisect(HEAT_STEPS, cell["rate"])
    return Heat(
        formatting.percent(cell["rate"]), f"{cell['correct']}/{cell['n']}" if cell["n"] else "", level
    )


def months(results: Results) -> Blocks:
    months = records(analysis.by_month(results))
    asked = [row for row in months if row["n"]]
    if len(asked) < 2:
        return
    drawn = months[-DRAWN_MONTHS:]
    every = 1 + len(drawn) // 13
    points = [("" if x % every else formatting.month(r["month"]), rate_dot(r)) for x, r in enumerate(drawn)]
    yield Timeline(_("Réussite par mois"), points, percent_axis())
    yield Aside(
        _(
            "Réussite au premier essai. Les groupes, les sites et les cartes changent d’un mois à l’autre : "
            "une hausse n’est donc pas forcément un progrès."
        )
    )
    rows = [(formatting.month(row["month"]), *rate_figures(row)) for row in asked]
    yield Listing(_("Chiffres par mois"), (_("Mois"), *rate_header()), rows, folded=True)


def _cards(results: Results, found: pd.DataFrame) -> Blocks:
    rates, versions = (_("Réponses"), _("Fourchette à 95 %")), card_versions(results)

    def question(row: Row) -> str:
        rule = beginning(rule_name(row), TITLE_LENGTH)
        return " · ".join(filter(None, (rule, versions.get(row["wording"]), row["question"])))

    if wrong := records(analysis.wrong_choices(results).head(LISTED_CHOICES)):
        header = (_("Question"), _("Mauvais choix"), _("Choisi"), *rates)
        rows = [(question(row), row["choice"], *rate_figures(row, "picks")) for row in wrong]
        yield Listing(_("Les mauvais choix les plus fréquents"), header, rows)
        yield Aside(
            _(
                "Ce tableau compte toutes les réponses à la carte dont le choix a été noté, à tout essai et "
                "en manche finale. Les autres ne comptent que les premiers essais : leurs totaux diffèrent."
            )
        )
    if review := records(cards_to_review(results, found)):
        rows = [(question(row), _(_REASONS[row["reason"]]), *rate_figures(row)) for row in review]
        yield Listing(_("Cartes à relire"), (_("Question"), _("Motif"), _("Réussite"), *rates), rows)
    else:
        yield _("Aucune carte ne ressort comme trop facile ou défectueuse.")
    figures = [(question(row), *rate_figures(row)) for row in records(analysis.by_card(results))]
    yield Listing(_("Chiffres par carte"), (_("Carte"), *rate_header()), figures, folded=True)


def _coverage(results: Results) -> Blocks:
    columns = {
        "in_play": _("En jeu"),
        "in_debrief": _("Au débriefing"),
        "unexplained": _("Jamais expliquée"),
    }

    def listing(rows: list[Row]) -> Listing:
        cells = [(rule_name(row), *(count(row[column]) for column in columns)) for row in rows]
        return Listing("", (_("Règle"), *columns.values()), cells)

    if len(table := analysis.coverage(results)):
        yield _(
            "Une règle que le jeu n’a pas atteinte n’est pas manquée : le débriefing doit l’expliquer. "
            "Voici quand chacune l’a été, en nombre de parties terminées à l’écran."
        )
        yield from by_pack(results, table, listing)
        fates = [(rule_name(row), *(count(row[name]) for name in labels.STATUSES)) for row in records(table)]
        title = _("Ce que deviennent les règles dans les parties terminées")
        yield Listing(title, (_("Règle"), *map(_, labels.STATUSES.values())), fates, folded=True)


def luck(results: Results) -> str:
    return " ".join(_luck(results))


def _luck(results: Results) -> Iterator[str]:
    games = on_screen(results)
    if not (teams := games.loc[games["termination"].notna(), "team_count"].sum()):
        return
    yield _(
        "Ne classez personne aux points : le dé décide des cases, et du nombre de questions de chaque équipe."
    )
    if teams >= SMALL_SAMPLE and (spread := analysis.score_spread(results))["share"].notna().all():
        dice = formatting.percent(spread.loc[spread["source"] != "answers", "share"].sum())
        yield _(
            "Ici, le dé explique à lui seul {share} des écarts entre les équipes d’une partie. Le reste "
            "tient à quelques réponses par équipe, donc en partie à la chance lui aussi."
        ).format(share=dice)


def _data(results: Results, filtered: bool) -> Blocks:
    if similar := results.similar_sites():
        title = _("Noms qui désignent peut-être un même site, comptés séparément dans ce rapport")
        yield Listing(title, (_("Nom"), _("Ressemble à")), list(similar.items()))
    if results.respelled:
        title = _("Noms comptés sous celui de la liste des sites")
        yield Listing(title, (_("Nom"), _("Compté sous")), list(results.respelled.items()))
    if doubtful := records(results.sessions[misdated(results.sessions)]):
        games = [
            (labels.site(game["site"]), game["trainer"], formatting.day(game["date"])) for game in doubtful
        ]
        yield Listing(_("Dates improbables"), (_("Site"), _("Animateur"), _("Date")), games)
        yield Aside(
            _(
                "Ces séances comptent dans les totaux, mais ni dans la période du rapport, ni dans les "
                "comparaisons dans le temps. Faites vérifier l’horloge de l’ordinateur qui les a "
                "enregistrées."
            )
        )
    if len(results.problems):
        if filtered:
            yield _("Ce qui n’a pas pu être lu est listé ici quelle que soit la sélection.")
        rows = results.problems.to_numpy().tolist()
        yield Listing(_("Ce qui n’a pas été utilisé"), (_("Source"), _("Cause")), rows)
