import re
import shutil
import warnings
from pathlib import Path

import pytest

from reglesdor.results.demo import write_demo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def snippets(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def run(page):
    """In order, as one program. The demonstration stands for the reader's shared folder."""
    names = {}
    for number, snippet in enumerate(snippets(page), 1):
        code = snippet.replace("S:/Jeu", "reglesdor-demo/partage")
        exec(compile(code, f"{page.name}, snippet {number}", "exec"), names)
    return names


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    write_demo(folder := tmp_path_factory.mktemp("docs") / "reglesdor-demo", 40)
    return folder


@pytest.mark.parametrize("page", list(filter(snippets, PAGES)), ids=lambda page: page.name)
def test_python_snippets_run_beside_a_demonstration(page, demo, tmp_path, monkeypatch):
    shutil.copytree(demo, tmp_path / demo.name)
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings(action="error", category=UserWarning):  # such as a site that does not exist
        run(page)


def test_the_readme_example_plays_a_game_and_reads_it_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run(ROOT / "README.md")
    assert list(names["results"].teams["points"]) == list(names["session"].game.scores)
    assert names["results"].sessions["termination"].notna().all()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
