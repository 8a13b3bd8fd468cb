"""The exports of each release merge with new ones that hold talks."""

from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from reglesdor import load_results
from reglesdor.results import analysis
from reglesdor.results.report import report_html
from tests.results.test_memory import talk

HERE = Path(__file__).parent


@pytest.mark.parametrize("suffix", [".xlsx", ".zip"])
def test_both_releases_merge_with_an_export_of_talks(store, tmp_path, suffix):
    old = [HERE / folder / f"results{suffix}" for folder in ("format-1", "format-5/exports")]
    session, new = talk(store, "2026-09-01", 4, recall=[2], site="Lyon"), tmp_path / f"new{suffix}"
    (session.results().to_excel if suffix == ".xlsx" else session.results().to_csv)(new)
    before, merged = load_results(*old), load_results(*old, new)

    assert merged.problems.empty and before.problems.empty
    assert len(before.sessions) == sum(len(load_results(path).sessions) for path in old)
    for name, table in before.tables.items():
        if name != "cards":
            rows = merged.tables[name]
            assert_frame_equal(rows[rows["session_id"] != session.id].reset_index(drop=True), table, obj=name)
    assert merged.responses["recall"].sum() == 2 and len(merged.responses) == len(before.responses) + 8
    assert_frame_equal(analysis.by_rule(merged), analysis.by_rule(before))
    assert analysis.reach(merged)["talk"].sum() == 1
    assert analysis.next_rules(merged, "2026-09-30").query("site == 'Lyon'")["rule"].iloc[-1] == 4
    assert "Lyon" in report_html(merged)
