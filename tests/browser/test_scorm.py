"""The SCORM package in a frame of an LMS: scorm-again, made stricter by strict_lms.js."""

import io
import os
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from reglesdor import load_pack
from reglesdor.refresher.download import refresher_file

STATUS, PROGRESS = "cmi.core.lesson_status", "cmi.suspend_data"


class Lms:
    def __init__(self, page, url, runtime):
        self.page, self._url, self._runtime = page, url, runtime
        self.module = page.frame_locator("iframe")
        self.notice = self.module.locator("#lms-notice")

    def launch(self, saved=None, learner="17"):
        self.page.goto(f"{self._url}/lms.html")
        self.page.add_script_tag(path=self._runtime)
        self.page.add_script_tag(path=Path(__file__).with_name("strict_lms.js"))
        self.page.evaluate("startLms", (saved or {}) | {"cmi.core.student_id": learner})
        self._show("index.html")

    def _show(self, address):
        self.page.locator("iframe").evaluate(
            "(frame, src) => new Promise((onload) => Object.assign(frame, { onload, src })).then(() => {})",
            address,
        )

    def leave(self):
        self._show("about:blank")
        assert self.page.evaluate("[lms.faults, lms.finished]") == [[], True]
        return self.saved

    @property
    def saved(self):
        return self.page.evaluate("lms.saved")

    @property
    def cards(self):
        return self.module.locator(".card").count()

    def answer(self, cards, choice=0):
        for card in cards:
            self.module.locator(".card").nth(card).locator("label, summary").nth(choice).click()

    def lose_signal(self):
        """The browser still believes that it is online."""
        self.page.evaluate("lms.reachable = false")
        self.page.route("**/index.html", lambda route: route.abort())

    def find_signal(self):
        self.page.evaluate("lms.reachable = true")
        self.page.unroute_all()

    def wait_for_completion(self):
        self.page.wait_for_function(f"lms.saved['{STATUS}'] === 'completed'")


@pytest.fixture
def lms(context, tmp_path):
    runtime = os.environ.get("REGLESDOR_SCORM_RUNTIME")
    if not runtime:
        pytest.skip("set REGLESDOR_SCORM_RUNTIME to scorm-again's dist/scorm12.min.js, as .ci/run does")
    zipfile.ZipFile(io.BytesIO(refresher_file(load_pack(), [1, 4], ".zip"))).extractall(tmp_path)
    (tmp_path / "lms.html").write_text("<iframe width=360 height=640></iframe>", encoding="utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield Lms(context.new_page(), f"http://127.0.0.1:{site.server_port}", runtime)
        context.set_offline(False)
        site.shutdown()


def test_it_resumes_completes_at_the_last_card_and_stays_completed(lms):
    lms.launch()
    last = lms.cards - 1
    lms.answer(range(last))
    saved = lms.leave()
    assert (saved[STATUS], saved["cmi.core.exit"]) == ("incomplete", "suspend")
    lms.page.evaluate("localStorage.clear()")  # another phone
    lms.launch(saved)
    assert lms.saved[STATUS] == "incomplete"
    lms.answer([last])
    assert lms.saved[STATUS] == "completed"  # without waiting for the page to close
    lms.leave()
    lms.launch({STATUS: "completed", "cmi.core.lesson_mode": "review"})
    lms.answer([0])
    assert lms.leave()[STATUS] == "completed"


def test_what_is_sent_does_not_depend_on_the_answers(lms):
    sent = []
    for choice in (0, -1):
        lms.launch(learner=str(choice))
        lms.answer(range(lms.cards), choice)
        saved = lms.leave()
        sent.append((saved[STATUS], saved[PROGRESS]))
    assert sent[0] == sent[1]


def test_a_completion_made_offline_goes_when_the_connection_returns(lms, context):
    lms.launch()
    context.set_offline(True)
    lms.answer(range(lms.cards))
    expect(lms.notice).to_be_in_viewport()
    context.set_offline(False)
    lms.wait_for_completion()
    expect(lms.notice).to_be_hidden()
    lms.leave()


def test_a_completion_waits_out_a_signal_too_weak_to_reach_the_lms(lms):
    lms.launch()
    lms.lose_signal()
    lms.answer(range(lms.cards))
    expect(lms.notice).to_be_visible()
    lms.find_signal()
    lms.wait_for_completion()
    lms.leave()


def test_a_completion_lost_during_its_commit_is_announced_and_sent_at_the_next_launch(lms):
    lms.launch()
    lms.page.evaluate("lms.reachable = false")
    replies = iter([200, 503])  # before the commit, and after it
    lms.page.route("**/index.html", lambda route: route.fulfill(status=next(replies)))
    lms.answer(range(lms.cards))
    lms.find_signal()
    expect(lms.notice).to_be_visible()
    saved = lms.leave()
    assert saved[STATUS] == "incomplete"
    lms.launch(saved)
    assert lms.leave()[STATUS] == "completed"


def test_closed_offline_it_completes_at_the_next_launch_once_and_for_that_learner_only(lms, context):
    lms.launch()
    context.set_offline(True)
    lms.answer(range(lms.cards))
    saved = lms.leave()
    context.set_offline(False)
    assert saved[STATUS] == "incomplete"
    lms.launch(learner="a colleague")
    assert lms.leave()[STATUS] == "incomplete"
    lms.launch(saved)
    assert lms.leave()[STATUS] == "completed"
    lms.launch()  # a new attempt
    assert lms.leave()[STATUS] == "incomplete"


def test_a_status_that_the_lms_lost_is_recomputed_from_the_progress(lms):
    lms.launch()
    lms.answer(range(lms.cards))
    lms.launch(lms.leave() | {STATUS: "incomplete"})
    assert lms.leave()[STATUS] == "completed"
