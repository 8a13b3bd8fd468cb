"""Everything that one window shows of a game, region by region."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from reglesdor.drawing.route import HEIGHT, lay_out
from reglesdor.game import Answer, Game, Move, Phase, Termination
from reglesdor.game.play import OpeningRoll
from reglesdor.i18n import _, labels, ngettext
from reglesdor.session import Session
from reglesdor.ui.markup import NOTHING, paragraph, pawn
from reglesdor.ui.play import responses
from reglesdor.ui.play.asked import Asked
from reglesdor.ui.play.commands import Offer, Verb
from reglesdor.ui.play.offers import Situation, closing_rules, debrief_rules
from reglesdor.ui.play.showing import Showing, Step
from reglesdor.ui.play.views import card, ending, grid, guidance, lesson, replies, scoreboard, story


@dataclass(frozen=True)
class Viewer:
    """The default is the projector window, which gets nothing that the room may not see."""

    offers: tuple[Offer, ...] = ()
    notes: bool = False  # it is the console of a projector window
    secrets: bool = False  # within the notes

    def may(self, verb: Verb) -> bool:
        return any(offer.command.verb == verb for offer in self.offers)

    def sees_verdicts(self, now: Situation) -> bool:
        """Only a window that shows the answer may show who has it."""
        return self.secrets or now.peeking

    def bar_offers(self, now: Situation) -> list[Offer]:
        """A pointer on « Toutes ont juste » would tell the room. The grid then has these two, unseen."""
        in_grid = () if self.sees_verdicts(now) else (Verb.ALL_RIGHT, Verb.ALL_WRONG)
        return [offer for offer in self.offers if offer.command.verb not in in_grid]


def regions(session: Session, now: Situation, viewer: Viewer) -> dict[str, str]:
    game, showing = session.game, now.showing
    found = {
        "heading": scoreboard.heading(
            session, _("Répétition") if session.record.rehearsal else labels.game_title()
        ),
        "piles": scoreboard.piles(session),
        "scores": scoreboard.scoreboard(session),
        "die": scoreboard.die(game) if game.phase != Phase.OVER or _just_landed(game, showing) else NOTHING,
        "status": _status(session, now),
        "panel": _panel(session, now, viewer),
        "grid": _grid(session, now, viewer),
        "notes": guidance.console(session, showing, secrets=viewer.secrets) if viewer.notes else NOTHING,
        "tip": guidance.tip(game, showing) if viewer.offers and now.rehearsal else NOTHING,
        "bar": scoreboard.bar(viewer.bar_offers(now)),
    }
    return {name: str(html) for name, html in found.items()}


def _just_landed(game: Game, showing: Showing) -> bool:
    """The roll that wins ends the game at once, and the room must still see it."""
    return showing.step == Step.PODIUM and game.board.last in game.positions


def _panel(session: Session, now: Situation, viewer: Viewer) -> Markup:
    game, showing = session.game, now.showing
    if now.time_offered is not None:
        why = _("Le temps a continué de tourner pendant que le jeu était fermé. Rien n’est perdu.")
        return Markup('<section class="rd-interrupted" data-fit><h2>{}</h2>{}</section>').format(
            _("La partie a été interrompue"), paragraph(why)
        )
    if now.reply:
        return replies.page(now.reply)
    if asked := now.asked:
        return _card(session, now, asked, viewer)
    if game.phase == Phase.EXPLANATION:
        return _lesson(session, now, debrief=False)
    if game.phase != Phase.OVER:
        return NOTHING
    if showing.step == Step.DEBRIEF:
        return _lesson(session, now, debrief=True)
    return (
        ending.podium(session)
        if showing.step == Step.PODIUM
        else ending.wrap_up(game, clickable=viewer.may(Verb.OPEN_RULE))
    )


def _lesson(session: Session, now: Situation, *, debrief: bool) -> Markup:
    rule, page, _pages = now.lesson
    return lesson.page(session, rule, page, debrief=debrief, face=now.showing.face)


def _card(session: Session, now: Situation, asked: Asked, viewer: Viewer) -> Markup:
    game = session.game
    if game.phase == Phase.OVER:
        rule, remark = game.pack.rule(now.showing.rule), _("Manche finale")
    else:
        rule = game.pack.rule(game.rule)
        remark = _("Carte {n} sur {total}").format(
            n=len(game.play.attempts(game.rule)) + 1, total=game.setup.pile_size(game.rule)
        )
        if game.setup.everyone_answers:
            remark = f"{_('Toutes les équipes répondent')} · {remark}"
    if asked.revealed:
        return lesson.card_page(rule, asked.card, asked.order, session.teams, asked.shown, remark=remark)
    body = card.question(asked.card, asked.order, clickable=viewer.may(Verb.CHOOSE), revealed=now.peeking)
    return card.frame(rule, remark, body)


def _grid(session: Session, now: Situation, viewer: Viewer) -> Markup:
    asked = now.asked
    if asked is None or asked.revealed or now.time_offered is not None or not viewer.offers:
        return NOTHING
    return grid.to_fill(asked, session.teams, viewer.offers, verdicts=viewer.sees_verdicts(now))


def _status(session: Session, now: Situation) -> Markup:
    game, showing, asked = session.game, now.showing, now.asked
    if now.reply:
        past, coming = "", _("Avant de jouer : la réponse à une remontée de ce site")
    elif game.phase != Phase.OVER:
        past, coming = story.what_happened(session), story.what_next(session)
        if asked and asked.listening and not game.paused:
            coming = _("{team} d’abord, puis les autres équipes").format(
                team=session.teams[game.current_team]
            )
        elif asked and asked.heard and not game.paused:
            coming = _("Toutes les équipes ont répondu. Qui a juste ?")
    elif showing.step == Step.PODIUM:
        found = sum(answer.correct for answer in game.answers)
        count = ngettext("{n} règle découverte sur {total}.", "{n} règles découvertes sur {total}.", found)
        past, coming = count.format(n=found, total=len(game.rules)), _("La partie est terminée.")
        if _just_landed(game, showing):
            past = f"{story.move(session, game.moves[-1])} {past}"
    elif showing.step == Step.WRAP_UP:
        past, coming = story.result(session)[0], _("Merci à toutes et à tous !")
    else:
        closing = showing.step == Step.CLOSING
        rules = closing_rules(game) if closing else debrief_rules(game)
        count = (
            _("Manche finale, carte {n} sur {total}") if closing else _("Débriefing, étape {n} sur {total}")
        )
        place = rules.index(showing.rule) + 1 if showing.rule in rules else len(rules)
        past = count.format(n=place, total=len(rules))
        asking = (
            _("Voici la réponse") if showing.revealed else _("Toutes les équipes répondent. Qui a juste ?")
        )
        coming = asking if closing else _("Voyons cette règle ensemble")
    return paragraph(past, "rd-past") + paragraph(coming, "rd-coming")


def clock(game: Game) -> dict[str, Any]:
    """The browser counts down by itself."""
    left = game.clock.allowed - game.clock.elapsed
    return {
        "left": left,
        "deadline": game.clock.since + left if game.clock.running else None,
        "paused": game.paused,
        "over": game.phase == Phase.OVER,
    }


def pawns(game: Game, positions: tuple[int, ...]) -> list[list[float]]:
    """Centre and width of each pawn, in hundredths of the board's width."""
    route = lay_out(len(game.board.squares))
    return [[round(100 * value / route.width, 2) for value in place] for place in route.park(positions)]


def board(game: Game) -> dict[str, Any]:
    return {
        "aspect": lay_out(len(game.board.squares)).width / HEIGHT,
        "vehicles": [str(pawn(seat)) for seat in game.seats],
    }


def cue(before: Game, game: Game) -> dict[str, Any]:
    """What to animate between two states of one game. An undo animates nothing."""
    found: dict[str, Any] = {}
    last = game.play.last
    if not any(responses.same_turn(game.play, each) for each in (before.play, before.play.previous)):
        if isinstance(last, OpeningRoll):
            found = {"rolled": True}
        elif isinstance(last, Move):
            path = game.board.path(last.from_square, last.die)
            found = {"rolled": True, "seat": last.seat, "points": last.points}
            found["path"] = [pawns(game, (square,))[0] for square in path[:-1]]
        elif isinstance(last, Answer):
            found = {"seat": last.seat, "points": last.points, "rule": last.rule, "correct": last.correct}
            found["verdict"] = _("Bonne réponse") if last.correct else _("Mauvaise réponse")
    if game.outcome and not before.outcome and game.outcome.termination != Termination.STOPPED:
        found["won"] = True
    return found
