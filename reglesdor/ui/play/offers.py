"""What the trainer may do at each moment of a game and of the screens that follow it. Nothing here acts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reglesdor.game import Answer, Card, Game, Move, Phase
from reglesdor.game.play import DIE_FACES
from reglesdor.i18n import _, formatting
from reglesdor.ui.play import responses
from reglesdor.ui.play.commands import Command, Offer, Place, Question, Verb
from reglesdor.ui.play.showing import Showing, Step, Stop


def closing_rules(game: Game) -> list[int]:
    return [rule.number for rule in game.pack.rules if game.closing_card(rule.number)]


def debrief_rules(game: Game) -> list[int]:
    """When every team answers, first the rules that most teams missed, even those that were won."""
    if not game.setup.everyone_answers:
        return list(game.debrief_rules)
    missed = {rule.number: responses.teams_that_missed(game, rule.number) for rule in game.pack.rules}
    rules = [n for n in missed if n in game.debrief_rules or 2 * len(missed[n]) > len(game.seats)]
    for answer in game.debrief.closing:
        missed[answer.rule] |= {seat for seat in game.seats if answer.correct[seat] is False}
    return sorted(rules, key=lambda n: -len(missed[n]))


def start_of_closing(game: Game) -> Stop | None:
    """The first card not yet asked or, when they all were, the first card."""
    rules = sorted(closing_rules(game), key=lambda rule: game.debrief.closing_answer(rule) is not None)
    return Stop(Step.CLOSING, rules[0]) if rules else None


def next_in_closing(game: Game, after: int) -> Stop:
    following = (Stop(Step.CLOSING, rule) for rule in closing_rules(game) if rule > after)
    return next(following, next_in_debrief(game))


def next_in_debrief(game: Game, after: int = 0) -> Stop:
    """A rule that was gone through does not come again."""
    rules = debrief_rules(game)
    later = rules[rules.index(after) + 1 :] if after in rules else rules
    waiting = (rule for rule in later if rule not in game.debrief.rules)
    return next((Stop(Step.DEBRIEF, rule) for rule in waiting), Stop(Step.WRAP_UP))


def previous(game: Game, step: Step, before: int) -> Stop:
    if step == Step.WRAP_UP:
        return previous(game, Step.DEBRIEF, 0)
    rules = closing_rules(game) if step == Step.CLOSING else debrief_rules(game)
    earlier = rules[: rules.index(before)] if before in rules else rules
    return Stop(step, earlier[-1]) if earlier else Stop(Step.PODIUM)


_GOLD = "rd-main"
_RIGHT, _WRONG = "rd-right rd-key-o rd-key-y", "rd-wrong rd-key-n"
_QUIET = "rd-quiet rd-small"
Offers = Iterator[Offer]


@dataclass(frozen=True)
class Situation:
    game: Game
    showing: Showing
    teams: tuple[str, ...]
    rehearsal: bool = False
    peeking: bool = False  # the trainer asked for the expected answer
    time_offered: float | None = None  # what was left when the game was interrupted


def on_offer(now: Situation) -> tuple[Offer, ...]:
    if now.time_offered is not None:
        offers = _interrupted(now.time_offered)
    elif now.game.phase != Phase.OVER:
        offers = _in_play(now)
    else:
        steps = {Step.PODIUM: _podium, Step.CLOSING: _closing, Step.DEBRIEF: _debrief, Step.WRAP_UP: _wrap_up}
        offers = steps[now.showing.step](now)
    return (*offers, Offer(Command(Verb.LEAVE), _("Accueil"), Place.STAGE))


def _interrupted(seconds: float) -> Offers:
    yield Offer(Command(Verb.LET_TIME_GO), _("Laisser le temps écoulé"), Place.OTHERS)
    label = _("Reprendre avec {time}").format(time=formatting.countdown(seconds))
    yield Offer(Command(Verb.TAKE_TIME_BACK), label, Place.MAIN, _GOLD)


def _in_play(now: Situation) -> Offers:
    game = now.game
    stop = _("Arrêter la partie ? Il n’y aura pas de gagnant, et on passera au débriefing.")
    yield Offer(Command(Verb.UNDO), _("Annuler"), Place.TOOLS, "rd-key-z", game.can_undo)
    yield Offer(Command(Verb.PAUSE), _("Pause"), Place.TOOLS, "rd-key-p", not game.paused)
    yield Offer(Command(Verb.ADD_MINUTE), _("+ 1 min"), Place.TOOLS, "rd-key-plus")
    yield Offer(
        Command(Verb.STOP), _("Arrêter"), Place.TOOLS, "rd-danger", question=Question(stop, _("Oui, arrêter"))
    )
    if game.paused:
        yield Offer(Command(Verb.RESUME), _("Reprendre"), Place.MAIN, f"{_GOLD} rd-key-p")
    elif game.card:
        for index, choice in enumerate(game.card.choices):
            yield Offer(Command(Verb.CHOOSE, index), choice, Place.STAGE)
        if game.setup.everyone_answers:
            yield from _grid(now, game.card, responses.in_play(game))
        peek = _("Cacher la réponse") if now.peeking else _("Voir la réponse")
        yield Offer(Command(Verb.PEEK), peek, Place.OTHERS, f"{_QUIET} rd-key-r")
        yield Offer(Command(Verb.WRONG), _("Mauvaise réponse"), Place.OTHERS, _WRONG)
        yield Offer(Command(Verb.RIGHT), _("Bonne réponse"), Place.MAIN, _RIGHT)
    else:
        if isinstance(game.play.last, Answer):
            yield Offer(Command(Verb.OVERRULE), _("Inverser le verdict"), Place.OTHERS, _QUIET)
        if game.phase == Phase.EXPLANATION:
            yield Offer(Command(Verb.PROCEED), _("Continuer"), Place.MAIN, _GOLD)
        else:
            for face in DIE_FACES:
                yield Offer(Command(Verb.ROLL, face), str(face), Place.DIE, f"rd-key-{face}")
            yield Offer(Command(Verb.ROLL), _("Lancer le dé"), Place.MAIN, _GOLD)


def _grid(now: Situation, card: Card, seats: Iterable[int]) -> Offers:
    for seat in seats:
        for command in responses.commands(card, seat):
            yield Offer(command, now.teams[seat], Place.STAGE)


def _back(now: Situation) -> Offer:
    """It keeps its place on the podium, where it is disabled: one press too many lands on nothing."""
    step = now.showing.step
    target = previous(now.game, step, now.showing.rule)
    return Offer(
        Command(Verb.BACK), _("Retour"), Place.TOOLS, "rd-key-z", step != Step.PODIUM, leads_to=target
    )


def _closing_round(game: Game, place: Place) -> Offers:
    if start := start_of_closing(game):
        yield Offer(Command(Verb.OPEN_CLOSING), _("Manche finale"), place, leads_to=start)


def _podium(now: Situation) -> Offers:
    game, reopen = now.game, _("Oui, rouvrir la partie")
    yield _back(now)
    if game.can_undo:
        text = _("Annuler le dernier coup ? Cela retire {move}. Le classement et le gagnant peuvent changer.")
        question = Question(text.format(move=_last_move(now)), _("Oui, annuler ce coup"))
        yield Offer(Command(Verb.UNDO), _("Annuler le dernier coup"), Place.TOOLS, question=question)
    if game.can_add_time:
        text = _("Rouvrir la partie pour une minute ? Ce podium est retiré, et le gagnant peut changer.")
        yield Offer(Command(Verb.ADD_MINUTE), _("+ 1 min"), Place.TOOLS, question=Question(text, reopen))
    if not now.rehearsal:
        yield Offer(Command(Verb.EXPORT_WORKBOOK), _("Exporter (Excel)"), Place.OTHERS)
    yield from _closing_round(game, Place.OTHERS)
    debrief = next_in_debrief(game)
    yield Offer(Command(Verb.FORWARD), _("Continuer : débriefing"), Place.MAIN, _GOLD, leads_to=debrief)


def _last_move(now: Situation) -> str:
    match last := now.game.play.last:
        case Move():
            return _("le {die} au dé de l’équipe « {team} »").format(die=last.die, team=now.teams[last.seat])
        case Answer():
            return _("la réponse de l’équipe « {team} »").format(team=now.teams[last.seat])
        case None:
            return _("la fin de l’explication de la règle n° {number}").format(number=now.game.play.explained)
    return _("le dernier lancer d’ouverture")


def _only_right_ticked(game: Game, rule: int) -> Question | None:
    """One ✓ and three blanks would count as a success for the whole room."""
    answer = game.debrief.closing_answer(rule)
    if not answer or answer.card.choices or set(answer.correct) != {True, None}:
        return None
    text = _(
        "Les équipes sans ✓ ni ✕ seront comptées comme n’ayant pas répondu. "
        "Si elles ont faux, notez ✕ d’abord."
    )
    return Question(text, _("Elles n’ont pas répondu"))


def _closing(now: Situation) -> Offers:
    game, rule = now.game, now.showing.rule
    judged, following = game.debrief.closing_answer(rule) is not None, next_in_closing(game, rule)
    yield _back(now)
    yield Offer(Command(Verb.SKIP), _("Passer"), Place.TOOLS, "rd-skip", not judged, leads_to=following)
    yield Offer(Command(Verb.CLEAR_TICKS), _("Tout décocher"), Place.TOOLS, enabled=judged)
    yield Offer(Command(Verb.END_CLOSING), _("Finir la manche"), Place.TOOLS, leads_to=next_in_debrief(game))
    if card := game.closing_card(rule):
        yield from _grid(now, card, game.seats)
    yield Offer(Command(Verb.ALL_WRONG), _("Aucune n’a juste"), Place.OTHERS, _WRONG)
    yield Offer(Command(Verb.ALL_RIGHT), _("Toutes ont juste"), Place.OTHERS, _RIGHT)
    if now.showing.revealed:
        question = _only_right_ticked(game, rule)
        yield Offer(
            Command(Verb.FORWARD),
            _("Continuer"),
            Place.MAIN,
            _GOLD,
            judged,
            leads_to=following,
            question=question,
        )
    else:
        yield Offer(Command(Verb.REVEAL), _("Voir la réponse"), Place.MAIN, f"{_GOLD} rd-key-r")


def _debrief(now: Situation) -> Offers:
    following = next_in_debrief(now.game, now.showing.rule)
    yield _back(now)
    yield Offer(Command(Verb.FIELD_NOTES), _("Remontée terrain"), Place.TOOLS)
    if not now.game.explained(now.showing.rule):
        yield Offer(Command(Verb.SKIP), _("Passer sans expliquer"), Place.OTHERS, _QUIET, leads_to=following)
    yield Offer(
        Command(Verb.EXPLAINED), _("Continuer : règle expliquée"), Place.MAIN, _GOLD, leads_to=following
    )


def _wrap_up(now: Situation) -> Offers:
    game = now.game
    yield _back(now)
    yield from _closing_round(game, Place.TOOLS)
    yield Offer(Command(Verb.FIELD_NOTES), _("Remontée terrain"), Place.TOOLS)
    for rule in game.debrief_rules:
        if not game.explained(rule):
            target = Stop(Step.DEBRIEF, rule)
            yield Offer(Command(Verb.OPEN_RULE, rule), _("Reste à expliquer"), Place.STAGE, leads_to=target)
    if not now.rehearsal:
        yield Offer(Command(Verb.EXPORT_WORKBOOK), _("Exporter (Excel)"), Place.OTHERS)
    leave = _("Quitter la répétition") if now.rehearsal else _("Groupe suivant")
    if game.debrief.booklets:
        yield Offer(Command(Verb.BOOKLETS_NOT_GIVEN), _("Livrets non remis"), Place.TOOLS)
        yield Offer(Command(Verb.LEAVE), leave, Place.MAIN, _GOLD)
    else:
        yield Offer(Command(Verb.LEAVE), leave, Place.OTHERS)
        yield Offer(Command(Verb.BOOKLETS_GIVEN), _("Livrets remis"), Place.MAIN, _GOLD)
