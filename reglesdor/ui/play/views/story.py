"""The game in sentences. A team's name may be anything, so no verb has to agree with it."""

from reglesdor.game import Answer, Move, Phase, Termination, knowledge
from reglesdor.game.play import OpeningRoll
from reglesdor.i18n import _, ngettext
from reglesdor.session import Session
from reglesdor.ui.markup import points


def what_happened(session: Session) -> str:
    game = session.game
    match last := game.play.last:
        case OpeningRoll():
            return _opening(session)
        case Move():
            return move(session, last)
        case Answer():
            return verdict(session, last)
    if game.phase == Phase.OPENING:
        return _("Chaque équipe lance le dé : le plus fort commence.")
    return _("On cherche maintenant la règle n° {number}.").format(number=game.rule)


def what_next(session: Session) -> str:
    game = session.game
    team = session.teams[game.current_team]
    if game.paused:
        return _("Partie en pause")
    if game.phase == Phase.EXPLANATION:
        return _("L’animateur explique la règle n° {number}").format(number=game.rule)
    if game.phase == Phase.QUESTION and game.clock.expired:
        return _("{team}, dernière question !").format(team=team)
    if game.phase == Phase.QUESTION:
        return _("{team}, à vous de répondre !").format(team=team)
    return _("{team}, à vous de lancer !").format(team=team)


def _opening(session: Session) -> str:
    play = session.game.play
    assert isinstance(play.last, OpeningRoll)
    if not play.opening_round:
        tied = ", ".join(session.teams[seat] for seat in play.contenders)
        return _("Égalité en tête ! On relance : {teams}.").format(teams=tied)
    rolls = ", ".join(f"{session.teams[roll.seat]} ({roll.die})" for roll in play.opening_round)
    if play.phase == Phase.OPENING:
        return _("Lancer d’ouverture : {rolls}.").format(rolls=rolls)
    return _("{rolls}. Le plus fort commence !").format(rolls=rolls)


def move(session: Session, played: Move) -> str:
    board = session.game.board
    landing = board.squares[played.to_square].about.landing
    effect = _(landing) if landing else ""
    bounced = played.from_square + played.die > board.last
    sentence = (
        _("{team} : {die} au dé, rebond sur l’Arrivée. {effect}")
        if bounced
        else _("{team} : {die} au dé. {effect}")
    )
    return sentence.format(team=session.teams[played.seat], die=played.die, effect=effect)


def verdict(session: Session, answer: Answer) -> str:
    if answer.correct:
        sentence = _("{team} : bonne réponse ! 5 points et la pile n° {number}.")
    elif answer.attempt == session.game.setup.pile_size(answer.rule):
        sentence = _("{team} : mauvaise réponse. La pile est épuisée, personne ne marque.")
    else:
        sentence = _(
            "{team} : mauvaise réponse. La solution reste cachée tant qu’on cherche la règle n° {number}."
        )
    return sentence.format(team=session.teams[answer.seat], number=answer.rule)


def result(session: Session) -> tuple[str, str]:
    """Who won, and why."""
    game = session.game
    outcome = game.outcome
    assert outcome is not None
    if outcome.termination == Termination.STOPPED:
        return _("Partie arrêtée"), _("L’animateur a arrêté la partie : il n’y a pas de gagnant.")
    names, score = [session.teams[seat] for seat in outcome.winners], game.scores[outcome.winners[0]]
    headline = _("Victoire : {teams} !") if len(names) == 1 else _("Victoire partagée : {teams} !")
    why = {
        Termination.FINISH: _(
            "La première équipe à tomber pile sur l’Arrivée gagne, quel que soit son score."
        ),
        Termination.ALL_RULES: _(
            "Toutes les règles sont découvertes : le meilleur score gagne, avec {points}."
        ),
        Termination.CARDS_EXHAUSTED: _(
            "Toutes les piles sont jouées : le meilleur score gagne, avec {points}."
        ),
        Termination.TIME_UP: _("Le temps est écoulé : le meilleur score gagne, avec {points}."),
    }[outcome.termination]
    return headline.format(teams=", ".join(names)), why.format(points=points(score))


def right_answers(count: int) -> str:
    return ngettext("{n} bonne réponse", "{n} bonnes réponses", count).format(n=count)


def who_knew_most(session: Session) -> str:
    seats = knowledge.knew_most(session.game)
    if not seats:
        return ""
    count = right_answers(max(knowledge.right_answers(session.game)))
    names = ", ".join(session.teams[seat] for seat in seats)
    if held := knowledge.held_rule(session.game):
        sentence = _("Le plus de bonnes réponses avant la règle n° {number} : {teams}. Bravo !")
        return sentence.format(number=held, teams=names)
    if len(seats) == len(session.teams):
        return _("Bravo à toutes les équipes : {count} pour chacune !").format(count=count)
    return _("Le plus de bonnes réponses : {teams}. Bravo !").format(teams=names)
