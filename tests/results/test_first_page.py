"""The committee's questions, as a director reads them."""

import re
from dataclasses import replace
from datetime import date, datetime

import pandas as pd
import pytest
from markupsafe import Markup

from reglesdor import Results, Session, i18n, load_pack
from reglesdor.content.editions import Editions
from reglesdor.i18n import formatting
from reglesdor.offscreen import record_cardboard, record_refresher
from reglesdor.results import analysis
from reglesdor.results.findings import retention_sentence
from reglesdor.results.report import report_html
from reglesdor.results.report.progress import periods
from reglesdor.results.result_set import with_site_list
from reglesdor.results.schema import EditionRow
from reglesdor.results.workbook import summarise
from reglesdor.sharing.site_list import Site
from reglesdor.store import notes
from reglesdor.store.follow_ups import Status, follow_up
from tests.results.companies import crowded, two_years, with_notes, with_sessions
from tests.results.games import held_talk, short_game
from tests.support import TEAMS, make_pack, record_individual, started


def words(html):
    return " ".join(Markup(html.replace("</t", " </t")).striptags().split())


def read(results, scope="", among=None):
    """The words of the first page, and of the rest."""
    html = report_html(results, scope, among=among)
    first, _end, detail = html.partition('<section class="first">')[2].partition("</section>")
    return words(first), words(detail)


def answering(results, right):
    """`right` gives each answer's verdict, from its row, its rule and its year."""
    years = results.sessions.set_index("session_id")["date"].dt.year

    def judged(table):
        return table.assign(correct=right(table.assign(year=table["session_id"].map(years), row=table.index)))

    return replace(results, answers=judged(results.answers), responses=judged(results.responses))


def cardboard(store, site, day, players=(3, 2)):
    when = datetime.fromisoformat(f"{day}T12:00")
    record_cardboard(
        store, TEAMS[:2], [1, 2], pack=make_pack(), rules=[1], started_at=when, site=site, players=players
    )


def test_a_rise_is_the_headline_with_the_analysts_figures_and_no_pooled_rate(year):
    results = answering(two_years(year), lambda t: t["row"] % 10 < t["year"].map({2025: 5, 2026: 8}))
    _first, detail = read(results)
    overall = analysis.compare_periods(results, "2025", "2026").iloc[-1]
    before, after, low, high = (round(100 * overall[key]) for key in ("before", "after", "low", "high"))
    assert before == pytest.approx(50, abs=3) and after == pytest.approx(80, abs=3)
    assert f"Oui : {before} % de bonnes réponses en 2025, {after} % en 2026." in detail
    assert f"+{low} à +{high}" in detail and "mêmes cartes" in detail and "Écart en points" in detail
    verdict = detail.partition("Est-ce mieux")[2].partition("Les deux taux")[0]
    assert f"{analysis.trials(results)['correct'].mean():.0%}".replace("%", " %") not in verdict


def test_a_rule_that_falls_is_named_when_the_total_hides_it(year):
    def right(table):
        moved = table["rule"].map({2: -4, 4: 4}).fillna(0) * (table["year"] == 2026)
        return table["row"] % 10 < 5 + moved

    _first, detail = read(answering(two_years(year), right))
    assert "Pas d’évolution nette" in detail and "peut venir du hasard" in detail
    titles = year.rules.groupby("rule")["title"].first().str[:20]
    assert re.search(
        rf"La règle 4 \(« {titles[4]}.*? »\) progresse nettement. La règle 2 \(« {titles[2]}.*? »\) recule",
        detail,
    )


def test_with_several_packs_a_rule_that_moves_is_named_with_its_own(year):
    games = year.sessions
    other = games.index % 4 < 2
    results = with_sessions(
        two_years(year), pack_id=games["pack_id"].mask(other, "b"), pack=games["pack"].mask(other, "Atelier")
    )

    def right(table):
        theirs = table["session_id"].isin(games["session_id"][other])
        moved = table["rule"].map({2: -4, 4: 4}).fillna(0) * (table["year"] == 2026) * theirs
        return table["row"] % 10 < 5 + moved

    def own_cards(table):
        theirs = table["session_id"].isin(games["session_id"][other])
        return table.assign(wording=table["wording"].mask(theirs, table["wording"] + "b"))

    results = replace(results, answers=own_cards(results.answers), responses=own_cards(results.responses))
    _first, detail = read(answering(results, right))
    assert re.search(r"La règle 2 \(« [^»]+ »\) de « Atelier » recule nettement", detail)


def test_years_with_no_site_in_common_are_not_compared(year):
    results = two_years(year)
    _first, detail = read(with_sessions(results, site=results.sessions["date"].dt.year.astype("str")))
    assert (
        "2025 et 2026 n’ont pas assez de cartes et de sites en commun" in detail
        and "Réponses comparées" not in detail
    )


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ({"2024-05": 9, "2025-05": 40, "2026-05": 20}, ["2025", "2026"]),
        ({"2024-05": 9, "2025-05": 40, "2026-01": 6}, ["2024", "2025"]),
        ({"1980-01": 1, "2025-11": 9, "2026-02": 9, "2099-01": 1}, ["2025", "2026"]),
        ({"2026-06": 5, "2026-07": 5}, ["janvier-juin 2026", "juillet-décembre 2026"]),
        ({"2025-12": 4, "2026-02": 30}, []),
    ],
)
def test_periods_follow_the_data_and_ignore_a_wrong_clock(games, expected):
    days = [pd.Timestamp(month) for month, count in games.items() for _game in range(count)]
    assert [period.name for period in periods(days)] == expected


def test_learning_is_the_analysts_figure_and_is_called_recall(year):
    overall = analysis.learning(year, overall=True).iloc[-1]
    _first, detail = read(year)
    assert f"à l’autre, l’écart est de +{100 * overall['same_cards']:.0f} points" in detail
    assert f"Oui : {100 * overall['before']:.0f} % de bonnes réponses avant l’explication" in detail
    assert f"+{100 * overall['gain']:.0f} points" in detail and "rappel quelques minutes plus tard" in detail


def test_head_counts_are_set_against_twelve_months_and_silent_sites_are_named(store):
    for site, day in (
        ("Évry", "2023-02-01"),
        ("Évry", "2024-06-01"),
        ("Lyon", "2023-03-01"),
        ("Pau", "2024-01-09"),
    ):
        cardboard(store, site, day)
    cardboard(store, "Évry", "2024-05-01", players=None)
    record_individual(store, pack=make_pack(), rules=[1], started_at=datetime(2024, 3, 4, 12), site="Évry")
    sites = [Site("Évry", 20), Site("Lyon", 30), Site("<Sète>", 10), Site("Albi")]
    first, detail = read(with_site_list(Results.from_store(store), sites))
    assert "5 parties et 1 accueil individuel du" in first
    assert "Au moins 21 participations en 6 séances, dans 2 sites sur 4 et 1 site hors liste." in first
    assert (
        "depuis le 2 juin 2023, dans 3 sites" in first
        and "au moins 6 participations pour un effectif de 60, soit 10 % ou plus" in first
    )
    assert "Aucune séance : Albi et <Sète>." in first and "depuis le 2 juin 2023 : Lyon." in first
    assert "non des personnes distinctes" in first and "manque pour 1 séance" in first
    assert "Évry 4 11+ 6+ 20 30 %+ 01/06/2024" in detail and "Pau (hors liste) 1 5 5 — —" in detail
    assert "Seules les parties à l’écran donnent" in first and "Réussite" not in detail


def test_the_directors_page_asks_four_questions_and_names_the_weak_rule(year):
    results = answering(year, lambda t: t["row"] % 10 < t["rule"].map({3: 3}).fillna(8))
    first, detail = read(results)
    questions = [
        "Qui avons-nous",
        "Quelles règles sont",
        "Que retiennent-ils",
        "Que nous dit",
        "À faire en",
    ]
    assert sorted(questions, key=first.index) == questions and "Ont-ils appris" not in first
    assert "Surtout la règle 3, «" in first and "thème du prochain « Quart d’heure sécurité »" in first
    assert first.partition("Que retiennent")[0].count("règle 3,") == 1
    assert retention_sentence(year).partition(":")[0] in read(year)[0]
    assert detail.startswith("Site par site") and detail.index("Annexe") < detail.index("Ont-ils appris")


def test_a_talk_is_counted_as_one_and_is_no_game(store):
    held_talk(store)
    first, detail = read(Results.from_store(store))
    assert "1 quart d’heure sécurité le" in first and "1 partie" not in first
    assert "Dont quarts d’heure" in detail and "Sète 1 1 " in detail and "Règle 1 jamais abordée" in detail
    short_game(store)
    first, detail = read(Results.from_store(store))
    assert "1 partie et 1 quart d’heure sécurité" in first and "1. Titre 1" in detail.partition("Annexe")[0]


def test_a_rule_covered_today_is_not_said_to_have_been_left_out(store):
    now = datetime.now()
    record_cardboard(
        store, TEAMS[:2], [1, 2], pack=make_pack(), rules=range(1, 9), started_at=now, site="Pau"
    )
    _first, detail = read(Results.from_store(store))
    assert f"1. Titre 1 abordée pour la dernière fois le {now:%d/%m/%Y}" in detail


def test_a_sites_next_rule_does_not_depend_on_the_period_shown(store):
    cardboard(store, "Évry", "2023-02-01")
    record_cardboard(
        store,
        TEAMS[:2],
        [1, 2],
        pack=make_pack(),
        rules=range(2, 9),
        started_at=datetime(2024, 6, 1),
        site="Évry",
    )
    results = Results.from_store(store)
    html = report_html(results.filter(since="2024"), "depuis 2024", history=results)
    assert "1. Titre 1 abordée pour la dernière fois le 01/02/2023" in words(html)


def test_a_site_list_with_no_game_names_every_site(store):
    sites = [Site(f"Centre de maintenance {n:02}", 50) for n in range(40)]
    first, detail = read(with_site_list(Results.from_store(store), sites))
    assert "Centre de maintenance 06 et 33 autres." in first and "sur 40 sites" in first
    assert all(f"{site} 0 0 50" in detail for site, _headcount in sites)


def test_a_trainer_on_her_own_hears_nothing_of_head_office(store):
    pack = Editions().publish(make_pack(), date(2026, 1, 5))
    for _game in range(3):
        short_game(store, players=[3, 2], pack=pack)
    first, detail = read(Results.from_store(store))
    assert "15 participations en 3 séances." in first and "l’an dernier" not in first + detail
    assert not [
        word for word in ("édition", "effectif", "siège", "liste") if word in (first + detail).lower()
    ]


def test_old_editions_and_variants_are_named_even_in_a_report_on_one_site(store):
    old = Editions().publish(make_pack(), date(2026, 1, 5))
    new = Editions().publish(make_pack(cards=4), date(2026, 2, 6))
    variant = replace(new, rules=(replace(new.rule(1), title="Autre"), *new.rules[1:]))
    for site, pack in (("Albi", old), ("Brest", variant), ("Caen", new), ("Dax", make_pack())):
        short_game(store, site=site, pack=pack)
    short_game(store, site="Évry", pack=old, when="2026-01-20T10:00Z")
    results = Results.from_store(store)
    _first, detail = read(results)
    assert (
        "Sur une variante : Brest. Sur une ancienne édition : Albi. Sur un contenu non publié : Dax."
        in detail
    )
    assert "depuis la nouvelle : Évry." in detail and "pas de la fraude" in detail and "de 4 sites" in _first
    _first, detail = read(results.filter(site="Albi"), "Albi", among=results)
    assert "Sur une ancienne édition : Albi." in detail and "Brest" not in _first + detail


def test_a_later_edition_does_not_make_an_earlier_period_old_and_its_cards_are_told_apart(store):
    old = Editions().publish(make_pack(), date(2025, 1, 5))
    for site in ("Albi", "Brest"):
        short_game(store, site=site, pack=old, when="2025-03-05T10:00Z")
    published = pd.DataFrame([EditionRow(old.id, old.title, 2, "2026-02-06", "f000000000000")])
    results = replace(Results.from_store(store), editions=published)
    _first, detail = read(results)
    assert "Non : 2 sites à mettre à jour" in detail and "1. Titre 1 · édition 1 · Question" in detail
    _first, detail = read(results.filter(until="2025"), "2025")
    assert "Oui : chaque site a joué la dernière édition" in detail and "· édition 1 ·" not in detail


def test_a_fall_calls_for_action_and_a_selection_is_blamed_for_its_missing_year(year):
    results = answering(two_years(year), lambda t: t["row"] % 10 < t["year"].map({2025: 8, 2026: 6}))
    assert "Chercher pourquoi la réussite a baissé" in read(results)[0]
    assert "La sélection n’a qu’une année" in read(results.filter(since="2026"), "depuis 2026")[1]


def test_thousands_of_notes_are_counted_but_not_all_quoted(year):
    first, detail = read(with_notes(year, 2000, "<b>freins</b>"))
    assert "2 000 remontées, venues de 5 sites." in first and first.count("<b>freins</b>") == 3
    assert detail.count("freins") == 120 and "Seules 120 remontées sur 2 000" in detail


def test_urgent_and_overdue_notes_come_first_and_call_for_a_reply(store):
    old, new = short_game(store, when="2025-01-05T10:00Z"), short_game(store, site="Pau")
    notes.add(store, old.id, None, "Frein", urgent=True)
    follow_up(store, notes.add(store, old.id, 1, "Quai").id, status=Status.IN_PROGRESS, due=date(2025, 2, 1))
    done = notes.add(store, new.id, 1, "Abri", urgent=True)
    follow_up(store, done.id, status=Status.DONE, due=date(2026, 3, 6), reply="Déplacé", on=date(2026, 3, 15))
    notes.add(store, new.id, 2, "Radio")
    first, detail = read(Results.from_store(store))
    assert "Ouvertes : 3. Urgentes : 1. En retard : 1. Délai médian de réponse : 10 jours." in first
    assert re.findall("Frein|Quai|Abri|Radio", first) == ["Frein", "Quai", "Radio"]
    assert "Traiter 2 remontées urgentes ou en retard." in first
    pending, _title, closed = detail.partition("Remontées closes")
    assert "Frein 05/01/2025 urgente Évry 1. Titre 1 Quai 05/01/2025 en retard" in pending
    assert "Radio 05/03/2026 ouverte" in pending and "Abri 05/03/2026 close" in closed


def test_a_note_counts_even_if_its_talk_was_stopped_at_once(store):
    talk = Session.start_talk(store, TEAMS[:1], rules=[2], pack=make_pack(), site="Lyon")
    talk.stop()
    talk.add_note(None, "Le frein de parc lâche")
    first, _detail = read(Results.from_store(store))
    assert "1 remontée." in first and "Le frein de parc lâche" in first


def test_completions_are_neither_games_nor_sessions_nor_distinct_people(store):
    for rule in (1, 2):
        record_refresher(store, load_pack(), [rule], datetime(2026, 3, rule), "Lyon", 12)
    results = Results.from_store(store)
    first, _detail = read(results)
    assert "Aucune séance tenue." in first and "participation" not in first
    assert "24 rappels terminés à distance (une personne peut en terminer plusieurs)" in first
    for text in (first, " ".join(summarise(results).lines)):
        assert "Le contenu d’exemple a été utilisé" in text
        assert "Des parties ont été jouées" not in text and "Autres séances" not in text
    started(store, pack=load_pack())
    assert "Des parties ont été jouées" in read(Results.from_store(store))[0]


def test_a_selection_counts_only_its_own_sessions_and_notes(year):
    results = with_notes(year, 250, "freins")
    chosen = results.filter(site="Atelier fictif")
    first, detail = read(chosen, "Atelier fictif", among=results)
    assert f"{chosen.sessions['players'].sum()} participations en {len(chosen.sessions)} séances." in first
    assert f"{len(chosen.notes)} remontées." in first and "Dépôt" not in first + detail


def test_a_crowded_report_leaves_no_french_in_english_and_is_recognised(year):
    results = crowded(year)
    i18n.set_language("en")
    html = report_html(results)
    assert "Whom have we reached?" in html and " others." in html
    assert not [word for word in ("séance", "remontée", "édition", "<NA>", " nan") if word in html]


@pytest.mark.parametrize(
    ("change", "text"), [(0.114, "+11"), (-0.004, "−0,4"), (0.0001, "0"), (-0.016, "−2")]
)
def test_a_change_keeps_its_sign(change, text):
    assert formatting.change(change) == text
