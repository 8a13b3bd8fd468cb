import errno
import os
from pathlib import Path

import pytest

from reglesdor.errors import UserError
from reglesdor.files.overwriting import check_replaceable, write_together


def test_only_an_export_or_an_empty_file_is_replaced_unasked(tmp_path):
    path, is_export = tmp_path / "a.csv", b"export".__eq__
    for content in (b"", b"export"):
        path.write_bytes(content)
        check_replaceable(path, is_export)
    path.write_bytes(b"mine")
    with pytest.raises(UserError, match="--force"):
        check_replaceable(path, is_export)
    check_replaceable(path, is_export, force=True)
    with pytest.raises(UserError, match="fichiers à lire"):
        check_replaceable(path, is_export, force=True, inputs=[tmp_path / ".." / tmp_path.name / "a.csv"])


@pytest.mark.parametrize(
    ("owner", "step", "failing"), [(os, "fsync", 2), *((Path, "replace", n) for n in range(1, 8))]
)
def test_a_failure_at_any_step_changes_nothing(tmp_path, monkeypatch, owner, step, failing):
    def contents():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    def fail_once(*arguments):
        calls.append(step)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    for name in "abc":
        (tmp_path / name).write_bytes(b"old")
    files = {tmp_path / "a": lambda: b"new", tmp_path / "b": lambda: b"new", tmp_path / "c": None}
    calls, real = [], getattr(owner, step)
    monkeypatch.setattr(owner, step, fail_once)
    with pytest.raises(UserError):
        write_together(files)
    assert contents() == dict.fromkeys("abc", b"old")
    write_together(files)
    assert contents() == dict.fromkeys("ab", b"new")
