import io
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from reglesdor import Results, Store, i18n, load_results
from reglesdor.cli import main
from reglesdor.drawing import charts
from reglesdor.results import analysis, demo
from reglesdor.results.report import report_html
from reglesdor.results.schema import FILE_TABLES
from tests.results.games import short_game
from tests.support import make_board, make_pack, started

ROOT = Path(__file__).parents[2]


def priorities(html):
    return re.findall(r"<li><h3>(.*?)</h3>", html.replace("\u00a0", " "))


def test_report_opens_on_three_things_and_needs_nothing_else(year):
    html = report_html(year)
    rule, site, card = priorities(html)
    assert "règle 3" in rule and "Dépôt fictif Est" in site and "carte de la règle 5" in card
    assert html.index("Données fictives") < html.index("À faire en priorité") < html.index("<table")
    assert "<script" not in html
    assert not re.search(r"src=|href=|url\(", html)


def test_report_on_little_data_claims_nothing_and_keeps_text_as_text(store):
    pack = make_pack()
    pack = replace(pack, id="x", rules=(replace(pack.rule(1), title=r"$\a{$ <i>"), *pack.rules[1:]))
    short_game(store, site="<b>x</b>", pack=pack)
    short_game(store, site=r"$\b$ 東京", when="2026-05-01T10:00Z")
    html = report_html(Results.from_store(store))
    assert priorities(html) == [] and "ne se détache" in html
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "<b>x" not in html and "<i>" not in html
    assert not re.search(r"\bnan\b|<NA>", html)


def test_report_before_any_answer(store):
    assert "Aucune séance à analyser" in report_html(Results.from_store(store))
    assert "ne se détache" in report_html(started(store).results())


LISTS = {"trials", "next_rules", "editions", "field_notes", "notes_summary", "notes_to_follow"}


@pytest.mark.parametrize("name", sorted(set(analysis.__all__) - LISTS))
def test_every_table_has_its_chart_even_when_empty(year, name):
    for results in (year.filter(until="2026-02"), year.filter(site=[])):
        figure = Figure()
        table = getattr(analysis, name)(results, *("2026-01", "2026-02") * (name == "compare_periods"))
        assert getattr(charts, name)(table, figure.add_subplot()) is figure
        figure.savefig(io.BytesIO(), format="svg")


def test_a_chart_draws_no_point_for_what_was_never_asked(store):
    (ax,) = charts.by_rule(analysis.by_rule(short_game(store).results())).axes
    assert [line.get_ydata()[0] for line in ax.lines if len(line.get_xdata()) == 1] == [0, 1]
    assert [text.get_text() for text in ax.texts][1:3] == ["0\u00a0%  (0 sur 1)", "aucune réponse"]


def test_report_command_merges_maps_and_filters(store, tmp_path, capsys):
    for number, site in enumerate(("St-Denis", "saint denis", "Lyon")):
        short_game(store, site=site).results().to_excel(tmp_path / f"{number}.xlsx")
    (tmp_path / "~$0.xlsx").touch()
    command = ["report", str(tmp_path / "*.xlsx"), "-o", str(tmp_path / "r.html")]
    assert main([*command, "--site", "Paris"]) == 1
    errors = capsys.readouterr().err
    assert "verrouillage" in errors and '"saint denis=St-Denis"' in errors and "Lyon, St-Denis" in errors
    assert main([*command, "--map-site", "saint denis=St-Denis", "--site", "St-Denis"]) == 0
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "2 parties" in html and "sélection : St-Denis" in html and "~$0.xlsx" in html
    assert main(["report", "-o", str(tmp_path / "0.xlsx")]) == 1


def test_demo_keeps_away_from_real_games(store, tmp_path, capsys):
    real = short_game(store)
    assert main(["demo", str(store.folder)]) == 1
    assert "sert déjà" in capsys.readouterr().err and store.session_ids() == [real.id]
    demo.write_demo(tmp_path / "démo", count=12)
    assert load_results(tmp_path / "démo" / "exports").sessions["synthetic"].tolist() == [True] * 12
    with Store(tmp_path / "démo") as made_up:
        assert len(made_up.session_ids()) == 12


def test_the_notebook_runs_and_is_stored_without_outputs(tmp_path):
    notebook = ROOT / "notebooks" / "analysis.ipynb"
    assert '"output_type"' not in notebook.read_text(encoding="utf-8")
    fewer_games = notebook.read_bytes().replace(b", GAMES)", b", 40)")
    (copy := tmp_path / notebook.name).write_bytes(fewer_games)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "notebook", "--inplace", copy]
    subprocess.run(command, check=True, env=os.environ | {"MPLBACKEND": ""}, timeout=300)
    assert copy.read_text(encoding="utf-8").count('"image/png"') >= 8


def test_the_docs_copy_of_the_column_dictionary_is_current():
    i18n.set_language("en")
    lines = []
    for name, table in FILE_TABLES.items():
        lines += [
            "",
            f"## {name}",
            "",
            i18n._(table.description),
            "",
            "| Column | Type | Meaning |",
            "|---|---|---|",
        ]
        for column in table.columns:
            values = f" One of `{'`, `'.join(column.values)}`." if column.values else ""
            lines.append(f"| `{column.name}` | {column.kind} | {i18n._(column.description)}{values} |")
    path, tables = ROOT / "docs" / "columns.md", "\n".join(lines) + "\n"
    text = path.read_text(encoding="utf-8")
    current = text.partition("\n## ")[0] + tables
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(current, encoding="utf-8")
    assert text == current


def test_a_report_on_one_weak_site_still_says_that_it_is_weak(year, tmp_path, capsys):
    year.to_csv(export := tmp_path / "année.zip")
    command = ["report", str(export), "-o", str(tmp_path / "r.html"), "--site", "Dépôt fictif Est"]
    assert main(command) == 0
    assert "Dépôt fictif Est" in priorities((tmp_path / "r.html").read_text(encoding="utf-8"))[0]
    assert main([*command, "--site", "Lile"]) == 1
    assert "le site « Lile »" in capsys.readouterr().err


def test_every_rule_left_unexplained_is_named_in_one_action(store):
    for _ in range(5):
        session = started(store, pack=make_pack(3), board=make_board("x" + "2" * 12))
        session.roll(1)
        session.stop()
    html = report_html(Results.from_store(store))
    assert priorities(html) == ["Mener le débriefing jusqu’au bout"]
    assert "sans explication dans 5 parties terminées sur 5" in html
    assert "les règles 2 (« Titre 2 ») et 3 (« Titre 3 »)." in html.replace("\u00a0", " ")
