"""Games put in the store, in the state that a test needs, before a page opens on them."""

import re
import time
from dataclasses import replace

from reglesdor import Session
from reglesdor.game import Card
from reglesdor.ui.play.showing import Showing
from tests.support import make_pack, started

LONG_NAMES = [
    "Conducteurs de Villeurbanne",
    "Atelier Électromécanique Nord",
    "Les Incontournables du dépôt",
    "Administration et Exploitation",
]


def on_screen(store, *teams, **options):
    """Past its opening roll, on the real clock, and the game that a page will show."""
    session = started(store, *teams, **{"clock": time.time} | options)
    Showing(session.id).write(store)
    return session


def words(length, start=""):
    return (start + "Le conducteur vérifie attentivement ses rétroviseurs avant de repartir. " * 20)[:length]


def longest_pack(rules=8):
    def card(name):
        choices = tuple(words(150, f"{letter} ") for letter in "wxyz")
        return Card(name, words(300), choices[0], choices, words(400))

    pack = make_pack(rules)
    longest = (
        replace(
            rule, title=words(100), explanation=words(1200), cards=tuple(card(each.id) for each in rule.cards)
        )
        for rule in pack.rules
    )
    return replace(pack, rules=tuple(longest), example=True)


def on_screen_now(store):
    return Session.open(store, Showing.read(store).session)


def status(page):
    return page.locator(".rd-status")


def scores(page):
    return [int(text.replace("−", "-")) for text in page.locator(".rd-score b").all_inner_texts()]


def seconds_shown(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def eventually(page, condition):
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    assert condition()


def overhear(page):
    """Every websocket frame and every document that the page receives, as one searchable text."""
    frames, documents = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.on("requestfinished", lambda r: r.resource_type == "document" and documents.append(r.response()))

    def heard():
        parts = [frame if isinstance(frame, str) else frame.decode(errors="replace") for frame in frames]
        parts += [document.text() for document in documents if document.ok]
        return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), "".join(parts))

    return heard


def secret_pack():
    """Open cards, whose every secret is a word that can be searched for."""
    pack = make_pack(3)

    def rule(each):
        n = each.number
        cards = tuple(Card(f"{n}{c}", f"ASKED{n}{c}", f"ANSWER{n}{c}", (), f"WHY{n}{c}") for c in "abc")
        return replace(
            each, title=f"TITLE{n}", explanation=f"LESSON{n}", talking_points=(f"POINT{n}",), cards=cards
        )

    return replace(pack, rules=tuple(map(rule, pack.rules)))


def secrets_in(text):
    return set(re.findall(r"(?:ANSWER|WHY|TITLE|LESSON|POINT)\d[abc]?", text))
