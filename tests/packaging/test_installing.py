"""What run.py and pip may install."""

import importlib.util
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
CONSTRAINTS = Path("packaging/constraints.txt")


def libraries(*lists):
    wanted = [Requirement(line) for lines in lists for line in lines]
    return [each for each in wanted if each.name != PROJECT["name"]]


def pins():
    lines = (ROOT / CONSTRAINTS).read_text(encoding="utf-8").splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


def test_all_that_run_py_installs_is_pinned_to_a_version_that_the_project_allows():
    for wanted in libraries(PROJECT["dependencies"], EXTRAS["parquet"], EXTRAS["test"]):
        assert pins()[wanted.name] in wanted.specifier


def test_a_library_at_0_x_is_bounded_at_a_minor_version():
    unbounded = []
    for wanted in libraries(PROJECT["dependencies"], *EXTRAS.values()):
        bounds = {each.operator: Version(each.version) for each in wanted.specifier}
        if ">=" in bounds and bounds[">="].major == 0 and bounds.get("<", Version("1")).major > 0:
            unbounded.append(wanted.name)
    assert unbounded == []


@pytest.fixture
def run_py(tmp_path):
    """run.py, in a checkout of its own."""
    (tmp_path / CONSTRAINTS).parent.mkdir()
    for name in ("run.py", "pyproject.toml", CONSTRAINTS):
        shutil.copy(ROOT / name, tmp_path / name)
    shutil.copytree(ROOT / "template", tmp_path / "template")
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.PYTHON.parent.mkdir(parents=True)
    module.PYTHON.touch()
    return module


class Pip:
    """Notes each installation as "pinned" or "newest", and fails those of the kinds in `failing`."""

    def __init__(self):
        self.tried, self.failing = [], set()

    def __call__(self, line, check=False, **_options):
        done = subprocess.CompletedProcess(line, 0)
        if "install" in line:
            self.tried.append("pinned" if str(CONSTRAINTS) in line else "newest")
            done.returncode = int(self.tried[-1] in self.failing)
        if check:
            done.check_returncode()
        return done


@pytest.fixture
def pip(monkeypatch):
    monkeypatch.setattr(subprocess, "run", fake := Pip())
    return fake


def test_run_py_installs_the_pinned_versions_once_and_again_when_they_change(run_py, pip):
    for extra in ("test", "test", ""):
        run_py.install(extra)
    assert pip.tried == ["pinned"]
    run_py.CONSTRAINTS.write_text("pandas==3.0.0\n", encoding="utf-8")
    run_py.install("")
    assert pip.tried == ["pinned", "pinned"]


def test_a_python_with_no_wheel_of_the_pinned_versions_is_told_and_gets_the_newest(run_py, pip, capsys):
    pip.failing = {"pinned"}
    run_py.install("")
    run_py.install("")
    assert pip.tried == ["pinned", "newest"]
    assert "Nouvel essai avec les plus récentes" in capsys.readouterr().err


def test_a_failed_installation_says_what_to_do_and_is_tried_again(run_py, pip):
    pip.failing = {"pinned", "newest"}
    with pytest.raises(SystemExit, match=r"connexion à Internet.*Python 3\.12"):
        run_py.install("")
    pip.failing = set()
    run_py.install("")
    assert pip.tried == ["pinned", "newest", "pinned"]


def test_run_py_does_not_blame_the_network_for_what_it_can_foresee(run_py):
    assert "32 bits" in run_py.obstacle("nt", 2**31 - 1, Path("jeu"))
    assert "trop long" in run_py.obstacle("nt", 2**63 - 1, Path("x" * 130))
    assert run_py.obstacle("posix", 2**63 - 1, Path("x" * 130)) == ""
