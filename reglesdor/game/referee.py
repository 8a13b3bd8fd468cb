"""Which event is allowed when, and what it changes."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from reglesdor.game import events
from reglesdor.game.debrief import ClosingAnswer, Debrief
from reglesdor.game.play import DIE_FACES, Answer, IllegalMove, Kind, Phase, Play, check_choice, is_among
from reglesdor.i18n import N_, _

if TYPE_CHECKING:
    from reglesdor.game.clock import Clock
    from reglesdor.game.state import Game

MAX_REPORTED_POINTS = 999
_GAME_OVER = N_("La partie est terminée.")


def apply_event(game: Game, event: events.Event) -> Game:
    if isinstance(event, events.Reported):
        return _report(game, event)
    require(game.setup.kind == Kind.SCREEN, N_("Cette séance n’a pas été jouée à l’écran."))
    clock = game.clock.at(event.at)
    match event:
        case events.Rolled() | events.Answered() | events.Overruled() | events.Proceeded() | events.Undone():
            play = _play(game, event, clock)
            if play.moves and not clock.started:
                clock = clock._replace(started=True)
            after = replace(game, play=play, clock=clock)
        case events.Responded():
            after = replace(game, play=_respond(game, event), clock=clock)
        case events.Started() | events.Revealed():
            raise IllegalMove(_("Cette action n’existe pas dans le jeu de plateau."))
        case events.Stopped():
            require(game.phase != Phase.OVER, _GAME_OVER)
            after = replace(game, stopped=True, clock=clock)
        case events.DebriefEvent():
            require(game.phase == Phase.OVER, N_("Le débriefing commence après la fin de la partie."))
            after = replace(game, debrief=_debrief(game, event), clock=clock)
        case _:
            after = replace(game, clock=keep_time(game, event, clock))
    running = _clock_runs(after)
    if running == after.clock.running:
        return after
    return replace(after, clock=after.clock._replace(running=running))


def require(allowed: bool, message: str) -> None:
    if not allowed:
        raise IllegalMove(_(message))


def _report(game: Game, event: events.Reported) -> Game:
    require(game.setup.kind != Kind.SCREEN, N_("Cette partie est jouée à l’écran."))
    require(bool(event.rules), N_("Cochez au moins une règle abordée."))
    numbers, points = range(1, len(game.pack.rules) + 1), range(-MAX_REPORTED_POINTS, MAX_REPORTED_POINTS + 1)
    require(all(is_among(rule, numbers) for rule in event.rules), N_("Cette règle n’existe pas."))
    require(
        len(event.points) == game.setup.teams
        and all(each is None or is_among(each, points) for each in event.points),
        N_("Donnez les points de chaque équipe : un nombre entier, de trois chiffres au plus."),
    )
    require(
        all(each is None or is_among(each, range(1, 10**6)) for each in (event.seconds, event.head_count)),
        N_("La durée et le nombre de présents sont des entiers positifs."),
    )
    debrief = game.debrief._replace(rules=frozenset(event.rules))
    return replace(game, stopped=True, debrief=debrief, reported=event)


def _clock_runs(game: Game) -> bool:
    clock, phase = game.clock, game.phase
    held = phase == Phase.EXPLANATION and game.setup.pause_during_explanations
    return clock.started and not (clock.paused or clock.expired or held or phase == Phase.OVER)


def _play(game: Game, event: events.Event, clock: Clock) -> Play:
    play, phase = game.play, game.phase
    if isinstance(event, events.Undone):
        require(game.can_undo, N_("Il n’y a rien à annuler."))
        assert play.previous is not None
        return play.previous
    if isinstance(event, events.Overruled):
        if not (game.can_undo and play.previous and isinstance(play.last, Answer)):
            raise IllegalMove(_("Aucun verdict ne vient d’être rendu."))
        return play.previous.answer(game.setup, not play.last.correct, play.last.choice, play.last.seconds)
    require(phase != Phase.OVER, _GAME_OVER)
    require(not clock.paused, N_("La partie est en pause."))
    if isinstance(event, events.Rolled):
        require(phase in (Phase.OPENING, Phase.ROLL), N_("Ce n’est pas le moment de lancer le dé."))
        require(is_among(event.die, DIE_FACES), N_("Un dé donne un nombre de 1 à 6."))
        if phase == Phase.OPENING:
            return play.roll_to_open(event.die, event.real_die)
        require(clock.elapsed < clock.allowed, N_("Le temps est écoulé."))
        return play.move(game.setup, event.die, event.real_die, event.at, clock.elapsed)
    if isinstance(event, events.Answered):
        require(phase == Phase.QUESTION, N_("Aucune carte n’attend de réponse."))
        require(type(event.correct) is bool, N_("Indiquez le verdict ou le choix de l’équipe."))
        return play.answer(game.setup, event.correct, event.choice, max(0.0, clock.elapsed - play.asked_at))
    require(phase == Phase.EXPLANATION, N_("Aucune explication n’est en cours."))
    return play.proceed(game.setup)


def _respond(game: Game, event: events.Responded) -> Play:
    require(
        game.setup.everyone_answers or event.seat == game.current_team,
        N_("Dans cette partie, seule l’équipe qui joue répond."),
    )
    require(game.phase == Phase.QUESTION, N_("Aucune carte n’attend de réponse."))
    require(not game.paused, N_("La partie est en pause."))
    require(is_among(event.seat, game.seats), N_("Cette équipe n’existe pas."))
    return game.play.respond(event.seat, event.correct, event.choice)


def keep_time(game: Game, event: events.Event, clock: Clock) -> Clock:
    match event:
        case events.Paused():
            require(game.phase != Phase.OVER, _GAME_OVER)
            require(not clock.paused, N_("La partie est déjà en pause."))
            return clock._replace(paused=True, pauses=clock.pauses + 1)
        case events.Resumed():
            require(game.paused, N_("La partie n’est pas en pause."))
            return clock._replace(paused=False)
        case events.TimeRanOut():
            require(clock.running and clock.elapsed >= clock.allowed, N_("Il reste du temps."))
            return clock._replace(expired=True)
        case events.TimeAdded(seconds=seconds):
            require(game.can_add_time, _GAME_OVER)
            require(
                seconds > 0 and math.isfinite(clock.allowed + seconds),
                N_("Le temps ajouté doit être positif."),
            )
            return clock._replace(allowed=clock.allowed + seconds, expired=False)
        case events.ClockRestored(elapsed=elapsed):
            require(game.can_add_time, _GAME_OVER)
            require(0 <= elapsed < clock.allowed, N_("Le temps est écoulé."))
            restored = clock.restored + max(0.0, clock.elapsed - elapsed)
            return clock._replace(elapsed=elapsed, expired=False, restored=restored)
    raise TypeError(f"unknown event {event!r}")


def _debrief(game: Game, event: events.DebriefEvent) -> Debrief:
    debrief = game.debrief
    if isinstance(event, events.BookletsHandedOut):
        return debrief._replace(booklets=event.handed_out)
    assert isinstance(event, events.RuleDebriefed | events.ClosingAnswered | events.ClosingWithdrawn)
    require(is_among(event.rule, game.setup.numbers), N_("Cette règle n’existe pas."))
    if isinstance(event, events.RuleDebriefed):
        return debrief._replace(rules=debrief.rules | {event.rule})
    others = tuple(answer for answer in debrief.closing if answer.rule != event.rule)
    if isinstance(event, events.ClosingWithdrawn):
        return debrief._replace(closing=others)
    card = game.closing_card(event.rule)
    if card is None:
        raise IllegalMove(_("Toutes les cartes de cette règle ont été jouées."))
    require(len(event.correct) == game.setup.teams, N_("Il faut un verdict par équipe."))
    require(len(event.choices) in (0, game.setup.teams), N_("Il faut un verdict par équipe."))
    for choice in event.choices:
        check_choice(card, choice)
    earlier = debrief.closing_answer(event.rule)
    explained = earlier.explained if earlier else game.explained(event.rule)
    return debrief._replace(
        closing=(*others, ClosingAnswer(event.rule, card, event.correct, explained, event.choices))
    )
