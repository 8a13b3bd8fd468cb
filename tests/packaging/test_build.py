"""The parts of the Windows build that need no tool. release_check.py proves the whole."""

import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def script(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [str(ROOT / "packaging/windows"), *sys.path])
    monkeypatch.setattr(import_module("toolbox"), "CACHE", tmp_path / "cache")
    return import_module


@pytest.mark.skipif(sys.platform != "linux", reason="the build runs on Linux")
@pytest.mark.parametrize(("name", "library"), [("build.py", "PIL"), ("check.py", "selenium")])
def test_a_fresh_machine_is_told_all_that_it_lacks(name, library):
    bare_python = [sys.executable, "-S", "-E", ROOT / "packaging/windows" / name]
    done = subprocess.run(bare_python, env={"PATH": ""}, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "apt-get install nsis" in done.stderr and f"{library}, in this Python: pip install" in done.stderr


def test_the_command_for_scripts_has_the_launchers_folders(script):
    nsis = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("packaging/windows/*.ns?"))
    portable = script("command").settings(Path(), "portable")
    assert [name for name in portable.values() if f'{name}"' not in nsis] == []
    assert portable.keys() - script("command").settings(Path(), "installed").keys() == {"REGLESDOR_DATA"}


def test_a_library_that_is_not_pinned_stops_the_build(script):
    wheel = script("notices").Part("Tomli_W", "1.2.0", "MIT", [])
    script("build").check_pinned([wheel], "tomli-w==1.2.0\n")
    with pytest.raises(SystemExit, match=r"tomli-w==1\.2\.0"):
        script("build").check_pinned([wheel], "tomli-w==1.1.0\n")


def test_an_oversized_installer_is_not_left_to_be_shipped(script, tmp_path):
    with (installer := tmp_path / "big.exe").open("wb") as file:
        file.truncate(90 * 2**20 + 1)
    with pytest.raises(SystemExit, match="over 90"):
        script("build").check_size(installer)
    assert not installer.exists()


def test_a_stage_is_made_again_only_after_a_failure_or_a_change(script):
    cached, made = script("toolbox").cached, []
    with pytest.raises(ZeroDivisionError):
        cached("stage", ["1"], lambda folder: (folder.mkdir(), 1 / 0))
    for version in "112":
        cached("stage", [version], lambda folder: (folder.mkdir(), made.append(folder)))
    assert len(made) == len(set(made)) == 2


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
def test_the_installer_and_the_launchers_compile_without_a_warning(script, tmp_path):
    makensis, empty = script("build").makensis, tmp_path / "empty"
    empty.mkdir()
    (empty / "nothing.tar.xz").touch()
    script("artwork").draw(tmp_path)
    makensis("launcher.nsi", tmp_path / "launcher.exe", ART=tmp_path)
    makensis("launcher.nsi", tmp_path / "portable.exe", ART=tmp_path, PORTABLE=1)
    script("build").write_command(tmp_path, "installed")
    folders = dict.fromkeys(("PYTHON", "GAME", "LIBRARIES"), empty)
    makensis("installer.nsi", tmp_path / "installer.exe", ART=tmp_path, KILOBYTES=1, **folders)
    assert [path.read_bytes()[:2] for path in tmp_path.glob("*.exe")] == [b"MZ"] * 3


def test_the_libraries_unpack_as_they_were_packed(script, tmp_path):
    files = {f"Lib/é {number % 3}/{number}.py": bytes([number]) * number for number in range(10)}
    for name, content in files.items():
        (path := tmp_path / "libraries" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    folder = script("archives").for_installer(tmp_path / "libraries")
    script("maintenance").unpack(folder)
    found = script("toolbox").files_in(folder)
    assert {path.relative_to(folder).as_posix(): path.read_bytes() for path in found} == files
