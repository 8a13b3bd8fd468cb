"""Which buttons the trainer has, at each moment of a game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from reglesdor.game import Answer, Phase
from reglesdor.i18n import _, formatting
from reglesdor.ui import exports
from reglesdor.ui.play.bar import Action, Actions
from reglesdor.ui.play.showing import Step
from reglesdor.ui.play.views.ending import closing_rules

if TYPE_CHECKING:
    from reglesdor.ui.play.controller import Controller

MAIN = "rd-main"


def available(play: Controller) -> Actions:
    if (offer := play.timekeeper.offer) is not None:
        label = _("Reprendre avec {time}").format(time=formatting.countdown(offer))
        decline = Action(_("Laisser le temps écoulé"), play.timekeeper.decline_offer)
        return Actions(Action(label, play.timekeeper.accept_offer, MAIN), [decline])
    if play.session.game.phase != Phase.OVER:
        return _in_play(play)
    steps = {Step.PODIUM: _podium, Step.CLOSING: _closing, Step.DEBRIEF: _debrief, Step.WRAP_UP: _wrap_up}
    return steps[play.showing.step](play)


def _undo(play: Controller) -> Action:
    return Action(_("Annuler"), play.session.undo, "rd-key-z", play.session.game.can_undo)


def _add_time(play: Controller) -> Action:
    return Action(_("+ 1 min"), partial(play.session.add_time, 60), "rd-key-plus")


def _in_play(play: Controller) -> Actions:
    session, game = play.session, play.session.game
    pause = Action(_("Pause"), session.pause, "rd-key-p", enabled=not game.paused)
    tools = [_undo(play), pause, _add_time(play), Action(_("Arrêter"), play.ask_to_stop, "rd-danger")]
    if game.paused:
        return Actions(Action(_("Reprendre"), session.resume, f"{MAIN} rd-key-p"), (), tools)
    if game.phase == Phase.QUESTION:
        peek = _("Cacher la réponse") if play.viewer.peeking else _("Voir la réponse")
        wrong = Action(_("Mauvaise réponse"), partial(session.answer, False), "rd-wrong rd-key-n")
        right = Action(_("Bonne réponse"), partial(session.answer, True), "rd-right rd-key-o rd-key-y")
        return Actions(right, [Action(peek, play.toggle_peek, "rd-quiet rd-small rd-key-r"), wrong], tools)
    overrule = [Action(_("Inverser le verdict"), session.overrule, "rd-quiet rd-small")]
    others = overrule if isinstance(game.play.last, Answer) else []
    if game.phase == Phase.EXPLANATION:
        return Actions(Action(_("Continuer"), session.proceed, MAIN), others, tools)
    return Actions(Action(_("Lancer le dé"), session.roll, MAIN), others, tools, session.roll)


def _go_on(play: Controller, step: Step, rules: Sequence[int], after: int = 0) -> None:
    """To the next rule of this step, or else to what follows the step."""
    game = play.session.game
    if following := [number for number in rules if number > after]:
        play.go_to(step, following[0])
    elif step == Step.CLOSING:
        _go_on(
            play, Step.DEBRIEF, [number for number in game.debrief_rules if number not in game.debrief.rules]
        )
    else:
        play.go_to(Step.WRAP_UP)


def _back(play: Controller, rules: Sequence[int]) -> Action:
    earlier = [number for number in rules if number < play.showing.rule]
    target = (play.showing.step, earlier[-1]) if earlier else (Step.PODIUM, 0)
    return Action(_("Retour"), lambda: play.go_to(*target), "rd-key-z")


def _closing_round(play: Controller) -> list[Action]:
    rules = closing_rules(play.session.game)
    return [Action(_("Manche finale"), partial(_go_on, play, Step.CLOSING, rules))] if rules else []


def _export(play: Controller, label: str, kind: str, classes: str = "") -> list[Action]:
    if play.session.record.rehearsal:
        return []
    return [Action(label, partial(exports.download, play.window, kind, play.session.record), classes)]


def _podium(play: Controller) -> Actions:
    game = play.session.game
    tools = [*[_undo(play)] * game.can_undo, *[_add_time(play)] * game.can_add_time]
    debrief = partial(_go_on, play, Step.DEBRIEF, game.debrief_rules)
    others = [*_export(play, _("Exporter (Excel)"), "xlsx"), *_closing_round(play)]
    return Actions(Action(_("Continuer : débriefing"), debrief, MAIN), others, tools)


def _closing(play: Controller) -> Actions:
    session, game, rule = play.session, play.session.game, play.showing.rule
    rules, ticked = closing_rules(game), game.debrief.closing_answer(rule)
    following = partial(_go_on, play, Step.CLOSING, rules, rule)
    everyone, nobody = (
        partial(session.answer_closing, rule, [right] * game.setup.teams) for right in (True, False)
    )
    others = [
        Action(_("Aucune n’a juste"), nobody, "rd-wrong rd-key-n"),
        Action(_("Toutes ont juste"), everyone, "rd-right rd-key-o rd-key-y"),
    ]
    if ticked or play.showing.revealed:
        main = Action(_("Continuer"), following, MAIN, enabled=ticked is not None)
    else:
        main = Action(
            _("Voir la réponse"), partial(play.go_to, Step.CLOSING, rule, revealed=True), f"{MAIN} rd-key-r"
        )
    leave = Action(_("Finir la manche"), partial(_go_on, play, Step.CLOSING, ()))
    return Actions(main, others, [_back(play, rules), Action(_("Passer"), following), leave])


def _debrief(play: Controller) -> Actions:
    session, rule = play.session, play.showing.rule
    rules = session.game.debrief_rules
    following = partial(_go_on, play, Step.DEBRIEF, rules, rule)

    def explained() -> None:
        if rule not in session.game.debrief.rules:
            session.debrief(rule)
        following()

    skip = Action(_("Passer sans expliquer"), following, "rd-quiet rd-small")
    return Actions(Action(_("Continuer : règle expliquée"), explained, MAIN), [skip], [_back(play, rules)])


def _wrap_up(play: Controller) -> Actions:
    session, handed_out = play.session, play.session.game.debrief.booklets
    tools = [Action(_("Retour"), partial(play.go_to, Step.PODIUM), "rd-key-z"), *_closing_round(play)]
    exported = [*_export(play, _("Exporter (Excel)"), "xlsx"), *_export(play, _("CSV"), "csv")]
    leave = Action(
        _("Quitter la répétition") if session.record.rehearsal else _("Groupe suivant"), play.leave
    )
    if handed_out:
        tools.append(Action(_("Livrets non remis"), partial(session.hand_out_booklets, False)))
        return Actions(leave._replace(classes=MAIN), exported, tools)
    return Actions(Action(_("Livrets remis"), session.hand_out_booklets, MAIN), [*exported, leave], tools)
