"""The body of the report: for each question, a sentence, a chart and its figures."""

import base64
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from reglesdor.drawing import charts
from reglesdor.i18n import N_, _, formatting, labels
from reglesdor.results import analysis
from reglesdor.results.analysis import RULE, SMALL_SAMPLE
from reglesdor.results.findings import cards_to_review
from reglesdor.results.result_set import Results

DRAWN_SITES = 15
DRAWN_PACKS = 3
LISTED_CHOICES = 8

_REASONS = {
    "far_below_rule": N_("Bien moins réussie que les autres cartes de sa règle"),
    "wrong_choice_wins": N_("Un mauvais choix l’emporte sur la réponse attendue"),
    "overruled": N_("Les animateurs contredisent souvent la carte"),
    "too_easy": N_("Trop facile"),
}


class Chart(NamedTuple):
    alt: str
    svg: str  # in base 64


class Listing(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    figures: int = 0  # this many last columns hold figures
    folded: bool = False

    @property
    def has_small_sample(self) -> bool:
        return self.figures == 3 and any(str(row[-3]).endswith("*") for row in self.rows)


Block = str | Chart | Listing
Blocks = Iterator[Block]


def sections(results: Results, found: pd.DataFrame, filtered: bool) -> list[tuple[str, list[Block]]]:
    parts = {
        _("Quelles règles sont manquées ?"): _rules(results, found),
        _("Sur quels sites ?"): _sites(results, found),
        _("Au fil des mois"): _months(results),
        _("Quelles erreurs, quelles cartes ?"): _cards(results),
        _("En jeu et en manche finale"): _closing(results),
        _("Toutes les règles sont-elles expliquées ?"): _coverage(results),
        _("Le savoir et la chance"): _luck(results),
    }
    shown = (parts if len(results.sessions) else {}) | {_("Données à vérifier"): _data(results, filtered)}
    return [(title, blocks) for title, part in shown.items() if (blocks := list(part))]


def _chart(alt: str, figure: Figure) -> Chart:
    svg = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the table under the chart has the name
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return Chart(alt, base64.b64encode(svg.getvalue()).decode())


def _figures(title: str, heading: str, table: pd.DataFrame, name: Callable[[dict[Any, Any]], str]) -> Listing:
    header = (heading, _("Réussite"), _("Bonnes réponses"), _("Fourchette à 95 %"))
    rows = [(name(row), *_rate(row, "correct")) for row in table.to_dict("records")]
    return Listing(title, header, rows, figures=3, folded=True)


def _rate(row: dict[Any, Any], count: str) -> tuple[str, str, str]:
    rate = formatting.percent(row["rate"]) + "\u00a0*" * bool(row["small"] and row["n"])
    return rate, formatting.out_of(row[count], row["n"]), formatting.interval(row["low"], row["high"])


def _rule(row: dict[Any, Any]) -> str:
    return f"{row['rule']}. {row['title']}"


def _site(row: dict[Any, Any]) -> str:
    return labels.site(row["site"])


def _flagged(table: pd.DataFrame, found: pd.DataFrame, kind: str, keys: list[str]) -> list[bool]:
    weak = found.loc[(found["kind"] == kind) & (found["evidence"] != "closing"), keys].to_numpy().tolist()
    return [row in weak for row in table[keys].to_numpy().tolist()]


def _by_pack(results: Results, table: pd.DataFrame, draw: Callable[[pd.DataFrame], Chart]) -> Blocks:
    """A chart for each of the most played packs: their rules do not share numbers."""
    packs = (
        results.sessions.groupby("pack_id")["pack"].agg(["size", "last"]).nlargest(DRAWN_PACKS + 1, "size")
    )
    for pack_id, title in packs["last"].head(DRAWN_PACKS).items():
        if len(own := table[table["pack_id"] == pack_id]):
            if len(packs) > 1:
                yield _("Contenu « {title} »").format(title=title)
            yield draw(own)
    if len(packs) > DRAWN_PACKS:
        yield _("Seuls les {n} contenus les plus joués sont dessinés.").format(n=DRAWN_PACKS)


def _rules(results: Results, found: pd.DataFrame) -> Blocks:
    title, table = _("Réussite au premier essai"), analysis.by_rule(results)
    yield _(
        "Seul compte ici le premier essai sur chaque règle. Le point est le taux observé ; la fourchette "
        "donne les valeurs plausibles. Plus elle est large, moins on en sait."
    )
    yield from _by_pack(
        results,
        table,
        lambda own: _chart(title, charts.by_rule(own, flagged=_flagged(own, found, "rule", RULE))),
    )
    yield _figures(_("Chiffres par règle"), _("Règle"), table, _rule)
    later = analysis.by_rule(results, "later")
    yield _figures(_("Deuxièmes et troisièmes essais, qui suivent une erreur"), _("Règle"), later, _rule)


def _sites(results: Results, found: pd.DataFrame) -> Blocks:
    table = analysis.by_site(results)
    if len(table) < 2:
        return
    yield _(
        "Les sites ne tombent pas tous sur les mêmes cartes. Comparez donc chacun au trait noir : "
        "la réussite des autres sites sur ses cartes. Ce n’est pas un classement."
    )
    drawn = table.loc[(table["high"] - table["others"]).sort_values().index[:DRAWN_SITES]].sort_index()
    if len(drawn) < len(table):
        yield _("Seuls les {n} sites les plus en retrait sont dessinés.").format(n=DRAWN_SITES)
    yield _chart(
        _("Réussite par site"), charts.by_site(drawn, flagged=_flagged(drawn, found, "site", ["site"]))
    )
    yield _figures(_("Chiffres par site"), _("Site"), table, _site)
    cells = analysis.rule_by_site(results)
    cells = cells[cells.groupby(["pack_id", "site"])["n"].transform("sum") > 0]
    alt, shown = _("Réussite par règle et par site"), cells[cells["site"].isin(drawn["site"])]
    yield from _by_pack(results, shown, lambda own: _chart(alt, charts.rule_by_site(own)))
    yield _figures(
        alt, _("Site"), cells.sort_values("site", kind="stable"), lambda r: f"{_site(r)} · {_rule(r)}"
    )


def _months(results: Results) -> Blocks:
    table = analysis.by_month(results)
    if (table["n"] > 0).sum() > 1:
        yield _(
            "Réussite au premier essai. Les groupes, les sites et les cartes changent d’un mois à l’autre."
        )
        # A laptop with a wrong clock must not stretch the chart over decades.
        yield _chart(_("Réussite par mois"), charts.by_month(table.tail(60)))
        yield _figures(
            _("Chiffres par mois"), _("Mois"), table[table["n"] > 0], lambda r: formatting.month(r["month"])
        )


def _cards(results: Results) -> Blocks:
    wrong = analysis.wrong_choices(results).head(LISTED_CHOICES).to_dict("records")
    rates = (_("Réponses"), _("Fourchette à 95 %"))
    if wrong:
        header = (_("Règle"), _("Question"), _("Mauvais choix"), _("Choisi"), *rates)
        rows = [(row["rule"], row["question"], row["choice"], *_rate(row, "picks")) for row in wrong]
        yield Listing(_("Les mauvais choix les plus fréquents"), header, rows, figures=3)
    if review := cards_to_review(results).to_dict("records"):
        header = (_("Règle"), _("Question"), _("Motif"), _("Réussite"), *rates)
        rows = [(r["rule"], r["question"], _(_REASONS[r["reason"]]), *_rate(r, "correct")) for r in review]
        yield Listing(_("Cartes à relire"), header, rows, figures=3)
    else:
        yield _("Aucune carte ne ressort comme trop facile ou défectueuse.")
    table = analysis.by_card(results)
    yield _figures(
        _("Chiffres par carte"), _("Carte"), table, lambda row: f"{row['rule']}. {row['question']}"
    )


def _closing(results: Results) -> Blocks:
    if results.closing.empty:
        yield _(
            "Aucune manche finale n’a été jouée. Elle interroge toutes les équipes, quoi qu’ait fait le dé."
        )
        return
    yield _(
        "Les cartes ne sont pas les mêmes, et ce sont des réponses d’équipe : ce n’est pas un test contrôlé, "
        "et l’écart ne mesure pas ce qui a été appris."
    )
    table, alt = analysis.play_and_closing(results), _("En jeu et en manche finale")
    yield from _by_pack(results, table, lambda own: _chart(alt, charts.play_and_closing(own)))
    yield _figures(_("Chiffres de la manche finale"), _("Règle"), analysis.by_rule(results, "closing"), _rule)


def _coverage(results: Results) -> Blocks:
    table, alt = analysis.coverage(results), _("Ce que deviennent les règles dans les parties terminées")
    if len(table):
        yield _("Une règle que le jeu n’a pas atteinte n’est pas manquée : le débriefing doit l’expliquer.")
        yield from _by_pack(results, table, lambda own: _chart(alt, charts.coverage(own)))
        columns = {
            "discovered": _("Découverte"),
            "missed": _("Manquée"),
            "open": _("Encore cherchée"),
            "not_reached": _("Non atteinte"),
            "unexplained": _("Jamais expliquée"),
        }
        rows = [
            (_rule(row), *(formatting.number(row[c]) for c in columns)) for row in table.to_dict("records")
        ]
        yield Listing(alt, (_("Règle"), *columns.values()), rows, figures=len(columns), folded=True)


def _luck(results: Results) -> Blocks:
    points, spread = analysis.points_by_site(results), analysis.score_spread(results)
    if points.empty:
        return
    yield _(
        "Ne classez personne aux points : le dé décide des cases, et du nombre de questions de chaque équipe."
    )
    if points["teams"].sum() >= SMALL_SAMPLE and spread["share"].notna().all():
        dice = formatting.percent(spread.loc[spread["source"] != "answers", "share"].sum())
        yield _(
            "Ici, le dé explique à lui seul {share} des écarts entre les équipes d’une partie. Le reste "
            "tient à quelques réponses par équipe, donc en partie à la chance lui aussi."
        ).format(share=dice)
        yield _chart(_("Part des écarts de points entre équipes"), charts.score_spread(spread))
    drawn = points.nlargest(DRAWN_SITES, "teams").sort_index()
    yield _chart(_("Points moyens d’une équipe"), charts.points_by_site(drawn))


def _data(results: Results, filtered: bool) -> Blocks:
    if similar := results.similar_sites():
        title = _("Noms qui désignent peut-être un même site, comptés séparément dans ce rapport")
        yield Listing(title, (_("Nom"), _("Ressemble à")), list(similar.items()))
    if len(results.problems):
        if filtered:
            yield _("Ce qui est mis de côté ou écarté est compté sur toutes les données, sans sélection.")
        rows = results.problems.to_numpy().tolist()
        yield Listing(_("Ce qui n’a pas été utilisé"), (_("Source"), _("Cause")), rows)
