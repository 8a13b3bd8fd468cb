"""What the trainer may do at each moment of a game and of the screens that follow it. Nothing here acts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reglesdor.game import Answer, Game, Move, Phase, Rule
from reglesdor.game.play import DIE_FACES
from reglesdor.game.talk import Reply
from reglesdor.i18n import _, formatting
from reglesdor.ui.play import responses
from reglesdor.ui.play.asked import Asked, card_offers
from reglesdor.ui.play.commands import GOLD, QUIET, RIGHT, WRONG, Command, Offer, Place, Question, Verb
from reglesdor.ui.play.showing import Face, Showing, Step, Stop


def closing_rules(game: Game) -> list[int]:
    return [rule.number for rule in game.rules if game.closing_card(rule.number)]


def debrief_rules(game: Game) -> list[int]:
    """The rules not explained in play, and first those that most teams missed."""
    rules = [rule.number for rule in game.rules if not game.explained_in_play(rule.number)]
    missed = {rule.number: responses.teams_that_missed(game, rule.number) for rule in game.rules}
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


Offers = Iterator[Offer]


class Lesson(NamedTuple):
    rule: int
    page: int
    pages: int


@dataclass(frozen=True)
class Situation:
    game: Game
    showing: Showing
    teams: tuple[str, ...]
    rehearsal: bool = False
    peeking: bool = False  # the trainer asked for the expected answer
    time_offered: float | None = None  # what was left when the game was interrupted
    reply: Reply | None = None  # to tell before the first roll

    @property
    def asked(self) -> Asked | None:
        return responses.asked_now(self.game, self.showing)

    @property
    def lesson(self) -> Lesson:
        """Of the rule being explained, in play or in the debrief."""
        debrief = self.game.phase == Phase.OVER
        rule = self.showing.rule if debrief else self.game.rule
        pages = len(responses.cards_to_show(self.game, rule, debrief=debrief)) + 1
        return Lesson(rule, min(self.showing.page, pages - 1), pages)


def on_offer(now: Situation) -> tuple[Offer, ...]:
    if now.time_offered is not None:
        offers = _interrupted(now.time_offered)
    elif now.reply:
        offers = _reply()
    elif now.game.phase != Phase.OVER:
        offers = _in_play(now)
    else:
        steps = {Step.PODIUM: _podium, Step.CLOSING: _closing, Step.DEBRIEF: _debrief, Step.WRAP_UP: _wrap_up}
        offers = steps[now.showing.step](now)
    return (*offers, _home(now))


def _home(now: Situation) -> Offer:
    question = None
    if now.game.phase == Phase.OVER and now.showing.step in (Step.CLOSING, Step.DEBRIEF):
        text = _("Quitter avant la fin du débriefing ? Pour y revenir : « Parties », puis « Rouvrir ».")
        question = Question(text, _("Oui, quitter"))
    return Offer(Command(Verb.LEAVE), _("Accueil"), Place.STAGE, question=question)


def _interrupted(seconds: float) -> Offers:
    yield Offer(Command(Verb.LET_TIME_GO), _("Laisser le temps écoulé"), Place.OTHERS)
    label = _("Reprendre avec {time}").format(time=formatting.countdown(seconds))
    yield Offer(Command(Verb.TAKE_TIME_BACK), label, Place.MAIN, GOLD)


def _reply() -> Offers:
    yield Offer(Command(Verb.REPLIES_LATER), _("Une autre fois"), Place.OTHERS, QUIET)
    yield Offer(Command(Verb.REPLY_TOLD), _("Continuer"), Place.MAIN, GOLD)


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
        yield Offer(Command(Verb.RESUME), _("Reprendre"), Place.MAIN, f"{GOLD} rd-key-p")
    elif asked := now.asked:
        yield from card_offers(asked, now.teams, peeking=now.peeking)
        if not game.setup.everyone_answers:
            yield Offer(Command(Verb.WRONG), _("Mauvaise réponse"), Place.OTHERS, WRONG)
            yield Offer(Command(Verb.RIGHT), _("Bonne réponse"), Place.OTHERS, RIGHT)
    elif game.phase == Phase.EXPLANATION:
        _rule, page, pages = now.lesson
        if page >= pages - 2:  # they act on the last card, so not while an earlier one is shown
            yield from _second_thoughts(game)
        if page:
            yield Offer(Command(Verb.BACK), _("Retour"), Place.OTHERS, QUIET, leads_to=_page(now, page - 1))
        yield from _lesson(now, Offer(Command(Verb.PROCEED), _("Continuer"), Place.MAIN, GOLD))
    else:
        yield from _second_thoughts(game)
        for face in DIE_FACES:
            yield Offer(Command(Verb.ROLL, face), str(face), Place.DIE, f"rd-key-{face}")
        yield Offer(Command(Verb.ROLL), _("Lancer le dé"), Place.MAIN, GOLD)


def _second_thoughts(game: Game) -> Offers:
    """A letter noted by mistake is for « Annuler »: accepting a choice does so for every team."""
    last = game.play.last
    if not isinstance(last, Answer):
        return
    if not last.card.choices:
        yield Offer(Command(Verb.OVERRULE), _("Inverser le verdict"), Place.OTHERS, QUIET)
    elif not last.correct and last.choice is not None:
        text = _(
            "Accepter « {choice} » ? Cette réponse comptera comme juste pour toutes les équipes qui l’ont "
            "donnée. Pour corriger une lettre mal notée, utilisez plutôt « Annuler »."
        )
        question = Question(text.format(choice=last.card.choices[last.choice]), _("Oui, pour toutes"))
        yield Offer(Command(Verb.OVERRULE), _("Accepter la réponse"), Place.OTHERS, QUIET, question=question)


def _page(now: Situation, page: int) -> Stop:
    return Stop(now.showing.step, now.showing.rule, page)


def _lesson(now: Situation, at_the_end: Offer) -> Offers:
    rule, page, pages = now.lesson
    if page + 1 < pages:
        yield Offer(Command(Verb.FORWARD), _("Continuer"), Place.MAIN, GOLD, leads_to=_page(now, page + 1))
        return
    yield from face_offers(now.game.pack.rule(rule), now.showing.face)
    yield at_the_end


def face_offers(rule: Rule, shown: Face, *, talking_points: bool = True) -> Offers:
    """The button that turned the page turns it back."""

    def turn(face: Face, label: str, key: str) -> Offer:
        if face == shown:
            face, label = Face.KEY_POINTS, _("Revoir la règle")
        return Offer(Command(Verb.TURN_TO, face.value), label, Place.OTHERS, f"{QUIET} rd-key-{key}")

    if rule.key_points and rule.explanation:
        yield turn(Face.FULL_TEXT, _("Lire le texte complet"), "t")
    if rule.talking_points and talking_points:
        yield turn(Face.TALKING_POINTS, _("À discuter"), "d")


def _back(now: Situation) -> Offer:
    """It keeps its place on the podium, where it is disabled: one press too many lands on nothing."""
    step = now.showing.step
    target = previous(now.game, step, now.showing.rule)
    if step == Step.DEBRIEF and now.lesson.page:
        target = _page(now, now.lesson.page - 1)
    elif now.showing.revealed:
        target = Stop(step, now.showing.rule)  # the same card, with its grid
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
        yield _export(Place.TOOLS)
    debrief, closing = next_in_debrief(game), start_of_closing(game)
    if closing and not game.debrief.closing_answer(closing.rule):
        yield Offer(Command(Verb.SKIP), _("Passer la manche"), Place.OTHERS, QUIET, leads_to=debrief)
        yield Offer(
            Command(Verb.OPEN_CLOSING), _("Continuer : manche finale"), Place.MAIN, GOLD, leads_to=closing
        )
    else:
        yield from _closing_round(game, Place.OTHERS)
        label = _("Continuer : débriefing") if debrief.step == Step.DEBRIEF else _("Continuer")
        yield Offer(Command(Verb.FORWARD), label, Place.MAIN, GOLD, leads_to=debrief)


def _export(place: Place, classes: str = "") -> Offer:
    return Offer(Command(Verb.EXPORT_WORKBOOK), _("Exporter (Excel)"), place, classes)


def _last_move(now: Situation) -> str:
    match last := now.game.play.last:
        case Move():
            return _("le {die} au dé de l’équipe « {team} »").format(die=last.die, team=now.teams[last.seat])
        case Answer():
            return _("la réponse de l’équipe « {team} »").format(team=now.teams[last.seat])
        case None:
            return _("la fin de l’explication de la règle n° {number}").format(number=now.game.play.explained)
    return _("le dernier lancer d’ouverture")


def _closing(now: Situation) -> Offers:
    game, asked = now.game, now.asked
    following = next_in_closing(game, now.showing.rule)
    yield _back(now)
    yield Offer(Command(Verb.END_STEP), _("Finir la manche"), Place.TOOLS, leads_to=next_in_debrief(game))
    if asked and asked.noted:
        yield Offer(Command(Verb.CLEAR_TICKS), _("Tout décocher"), Place.TOOLS, enabled=not asked.revealed)
    else:
        yield Offer(Command(Verb.SKIP), _("Passer la carte"), Place.TOOLS, leads_to=following)
    if asked:
        yield from card_offers(asked, now.teams, peeking=now.peeking)
    if not asked or asked.revealed:
        yield Offer(Command(Verb.FORWARD), _("Continuer"), Place.MAIN, GOLD, leads_to=following)


def _debrief(now: Situation) -> Offers:
    following = next_in_debrief(now.game, now.showing.rule)
    yield _back(now)
    yield Offer(Command(Verb.END_STEP), _("Finir le débriefing"), Place.TOOLS, leads_to=Stop(Step.WRAP_UP))
    yield Offer(Command(Verb.FIELD_NOTES), _("Remontée terrain"), Place.TOOLS)
    if not now.game.explained(now.showing.rule):
        yield Offer(Command(Verb.SKIP), _("Passer sans expliquer"), Place.OTHERS, QUIET, leads_to=following)
    label = _("Continuer : règle expliquée")
    yield from _lesson(now, Offer(Command(Verb.EXPLAINED), label, Place.MAIN, GOLD, leads_to=following))


def _wrap_up(now: Situation) -> Offers:
    game = now.game
    yield _back(now)
    yield from _closing_round(game, Place.TOOLS)
    yield Offer(Command(Verb.FIELD_NOTES), _("Remontée terrain"), Place.TOOLS)
    for rule in game.debrief_rules:
        if not game.explained(rule):
            target = Stop(Step.DEBRIEF, rule)
            yield Offer(Command(Verb.OPEN_RULE, rule), _("Reste à expliquer"), Place.STAGE, leads_to=target)
    # The yellow button takes what is left in order: the booklets, the export, the next group.
    to_export = not now.rehearsal and not now.showing.exported
    leave = _("Quitter la répétition") if now.rehearsal else _("Groupe suivant")
    if game.debrief.booklets:
        yield Offer(Command(Verb.BOOKLETS_NOT_GIVEN), _("Livrets non remis"), Place.TOOLS)
    else:
        yield Offer(Command(Verb.BOOKLETS_GIVEN), _("Livrets remis"), Place.MAIN, GOLD)
    if not now.rehearsal:
        yield _export(Place.MAIN, GOLD) if game.debrief.booklets and to_export else _export(Place.OTHERS)
    if game.debrief.booklets and not to_export:
        yield Offer(Command(Verb.LEAVE), leave, Place.MAIN, GOLD)
    else:
        yield Offer(Command(Verb.LEAVE), leave, Place.OTHERS)
