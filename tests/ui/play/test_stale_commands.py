"""Whatever reaches the controller, only the action whose label was on screen changes a result."""

from dataclasses import replace
from random import Random

from reglesdor import Session, Store
from reglesdor.game import events
from reglesdor.ui.play.commands import NOTING, Command, Verb
from tests.support import TEAMS, FakeClock, make_board, make_pack
from tests.ui.play.trainer import Trainer

NOTED = events.Responded | events.ClosingAnswered | events.ClosingWithdrawn
# What each label promises to write. Any other label promises nothing.
PROMISES = {
    "Lancer le dé": events.Rolled,
    **dict.fromkeys("123456", events.Rolled),
    "Bonne réponse": events.Answered,
    "Mauvaise réponse": events.Answered,
    "Révéler": events.Answered,
    "Accepter la réponse": events.Overruled,
    "Continuer": events.Proceeded,
    "Annuler": events.Undone,
    "Annuler le dernier coup": events.Undone,
    "Pause": events.Paused,
    "Accueil": events.Paused,
    "Reprendre": events.Resumed,
    "+ 1 min": events.TimeAdded,
    "Arrêter": events.Stopped,
    "Continuer : règle expliquée": events.RuleDebriefed,
    "Livrets remis": events.BookletsHandedOut,
    "Livrets non remis": events.BookletsHandedOut,
    "Tout décocher": events.ClosingWithdrawn,
    **dict.fromkeys(TEAMS, NOTED),
}
RARE = ("Arrêter", "+ 1 min", "Pause", "Accueil")


def seen(trainer):
    """What the trainer has before her eyes, told without the controller's own count."""
    game = trainer.session.game
    play, showing = replace(game.play, responses=()), replace(trainer.controller.showing, corrected=())
    return play, game.phase, game.paused, game.debrief._replace(closing=()), showing


def play_carelessly(store, rng):
    """Returns the labels that acted, and how many commands were dropped."""
    clock, options = FakeClock(), {"pack": make_pack(3), "board": make_board("?1?x" * 5), "rng": rng}
    session = Session.start(store, TEAMS[:3], clock=clock, duration=rng.choice((5, 15, 60)), **options)
    trainer, in_flight, acted, dropped = Trainer(store, session, clock), [], set(), 0
    controller = trainer.controller
    for _step in range(150):
        offers = [each for each in controller.offers if each.enabled]
        (offer,) = rng.choices(offers, [0.1 if each.label in RARE else 1 for each in offers])
        click = offer, controller.revision, seen(trainer), []
        in_flight = [*in_flight[-5:], *[click] * rng.choice((1, 1, 2))]
        if rng.random() < 0.3:
            clock.now += rng.uniform(0, 1.5)
        if rng.random() < 0.3:
            controller.keep_time(watched=True)

        offer, revision, aimed_at, done = in_flight.pop(rng.choice((-1, -1, -1, 0, len(in_flight) // 2)))
        before, was_over = session.revision, session.game.outcome
        on_screen = seen(trainer)
        controller.submit(Command(rng.choice(list(Verb)), 99), controller.revision)  # never on offer
        for disabled in [each for each in controller.offers if not each.enabled]:
            controller.submit(disabled.command, controller.revision)
        controller.submit(offer.command, revision)
        confirmed = bool(trainer.asked) and rng.random() < 0.5
        if confirmed:
            trainer.confirm()
        trainer.asked.clear()

        written = [
            each for each in store.events(session.id, before) if not isinstance(each, events.TimeRanOut)
        ]
        if not written:
            dropped += aimed_at != on_screen
            continue
        event, *more = written
        if more:  # the opening is rolled, and taken back, in one click
            assert offer.label in ("Lancer le dé", "Annuler") and not session.game.moves
        assert isinstance(event, NOTED if offer.command.verb == Verb.CHOOSE else PROMISES[offer.label])
        assert aimed_at == on_screen and (not done or offer.command.verb in NOTING)
        if offer.label in ("Bonne réponse", "Mauvaise réponse"):
            assert event.correct == (offer.label == "Bonne réponse")
        if was_over and session.game.outcome != was_over:
            assert confirmed
        done.append(event)
        acted.add(offer.label)
    return acted, dropped


def test_no_result_changes_except_by_the_action_whose_label_was_on_screen():
    with Store() as store:
        store.database.execute("PRAGMA synchronous = OFF")
        games = [play_carelessly(store, Random(seed)) for seed in range(80)]
    assert set().union(*(acted for acted, _dropped in games)) >= PROMISES.keys() - {TEAMS[3]}
    assert sum(dropped for _acted, dropped in games) > 1000
