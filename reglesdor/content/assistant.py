"""The request that she copies to an assistant of her choice, and the cards in the table that it gives back.

Nothing here calls a service.
"""

from dataclasses import replace
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.content.card_advice import GOOD_WORDS
from reglesdor.content.checks import quoted
from reglesdor.content.formats.sheet_columns import CARDS, LETTERS, right_choice
from reglesdor.content.tidying import ITEM, abridged_truth, tidy_card, tidy_pack
from reglesdor.errors import UserError
from reglesdor.files.choices import Choices
from reglesdor.files.rows import Record, Rows, read_rows
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import LANGUAGES, _, formatting
from reglesdor.text import fold

CARDS_A_RULE = 4  # three for the game, and one for the closing round
_RULE_KEYS = ("rule", "number", "title")
_KEYS = (*_RULE_KEYS, "question", *LETTERS[: limits.MAX_CHOICES], "answer", "card_explanation")

ANSWER = replace(
    CARDS,
    name="assistant",
    labels=lambda: {key: CARDS.labels()[key] for key in _KEYS},
    settle=lambda keys: {index: key if key in _KEYS else "" for index, key in CARDS.settle(keys).items()},
    needed=[_RULE_KEYS, ("question",), ("answer",)],
)


def wanted(rule: Rule) -> int:
    return max(0, CARDS_A_RULE - sum(bool(card.question) for card in rule.cards))


def request(pack: Pack) -> str:
    """For the rules that lack cards, or for one more card each if none does."""
    rules = tidy_pack(pack).rules
    counts = {rule.number: wanted(rule) for rule in rules}
    if not any(counts.values()):
        counts = {rule.number: 1 for rule in rules if len(rule.cards) < limits.MAX_CARDS}
    instructions = [
        _("Écris des cartes pour un jeu de sécurité, projeté à des équipes de terrain. Langue : {language}."),
        "",
        _("Une bonne carte :"),
        ITEM
        + _("met un salarié dans une situation de son travail, et demande quoi faire ou quoi remarquer ;"),
        ITEM
        + _(
            "a trois choix : le bon est le geste sûr, "
            "les autres sont ce que fait vraiment un collègue pressé ;"
        ),
        ITEM + _("donne une seule raison, en une ou deux phrases courtes ;"),
        ITEM + _("tient en {words} mots de tous les jours environ, question et choix compris ;"),
        ITEM + _("n’a ni statistique, ni devinette, ni bonne réponse qui autorise un risque ;"),
        ITEM + _("n’a aucun choix qui renvoie aux autres, comme « Tout cela », car ils seront mélangés ;"),
        ITEM + _("s’en tient à nos règles ci-dessous : n’invente ni chiffre, ni loi, ni consigne."),
        "",
        _("Réponds par un seul tableau Markdown, une ligne par carte, avec exactement ces colonnes."),
        _("Dans la première, mets le numéro de la règle. Pour la bonne réponse, mets la lettre du choix."),
    ]
    language = LANGUAGES.get(pack.language, pack.language)
    headings = [ANSWER.labels()[key] for key in ("rule", "question", *"ABC", "answer", "card_explanation")]
    lines = [
        "\n".join(instructions).format(language=language, words=GOOD_WORDS),
        "",
        f"| {' | '.join(headings)} |",
        "|---" * len(headings) + "|",
    ]
    for rule in rules:
        if counts.get(rule.number):
            lines += ["", *_rule_lines(rule, counts[rule.number])]
    return "\n".join(lines)


def _rule_lines(rule: Rule, count: int) -> list[str]:
    lines = [_("Règle {n} : {title}").format(n=rule.number, title=rule.title)]
    lines += [ITEM + point for point in rule.key_points]
    lines += rule.explanation.splitlines()
    written = (card.question for card in rule.cards if card.question)
    lines += [_("Carte déjà écrite, à ne pas répéter : {question}").format(question=each) for each in written]
    return [*lines, _("Cartes à écrire pour cette règle : {n}").format(n=count)]


class Answer(NamedTuple):
    rows: Rows
    piles: list[list[Card]]  # one for each rule, all to be reviewed


def read_answer(text: str, name: str, pack: Pack, choices: Choices | None = None) -> Answer:
    """A card with a fault that the editor can show is kept. Any other row is left out, with its reason."""
    pack = tidy_pack(pack)
    piles: list[list[Card]] = [[] for _rule in pack.rules]

    def refusal(record: Record) -> str:
        try:
            rule, card = _rule_of(record, pack), _card_of(record, pack.language)
        except UserError as error:
            return str(error)
        pile = piles[rule.number - 1]
        others = [each for each in (*rule.cards, *pile) if each != Card(each.id, "", "")]
        if any(each.wording == card.wording for each in others):
            return _("cette carte figure déjà dans la règle.")
        if len(others) >= limits.MAX_CARDS:
            return _("Cette règle a déjà {most} cartes.").format(most=limits.MAX_CARDS)
        pile.append(card)
        return ""

    data = text.encode("utf-8-sig", errors="replace")  # marked, so its encoding is neither guessed nor asked
    return Answer(read_rows(data, name, ANSWER, choices, refusal), piles)


def _rule_of(record: Record, pack: Pack) -> Rule:
    """By its number, its title, or both if they agree."""
    said = " ".join(filter(None, map(record.cells.get, _RULE_KEYS)))

    def names(rule: Rule) -> set[str]:
        numbers = [f"{word} {rule.number}" for word in ("", "règle", "règle n°", "rule")]
        return set(map(fold, [rule.title, *numbers, *(f"{each} {rule.title}" for each in numbers)]))

    found = [rule for rule in pack.rules if fold(said) and fold(said) in names(rule)]
    if len(found) != 1:
        message = _("règle inconnue, {rule}. Écrivez son numéro, de 1 à {most}.")
        raise UserError(message.format(rule=quoted(said), most=len(pack.rules)))
    return found[0]


def _card_of(record: Record, language: str) -> Card:
    cells = record.cells
    if not cells.get("question"):
        raise UserError(_("il manque la question."))
    choices, answer = [cells.get(letter, "") for letter in LETTERS], cells.get("answer", "")
    choices = [choice if choice.strip("-–—") else "" for choice in choices]  # a dash fills an empty cell
    if any(choices):
        answer = right_choice(answer, choices)
    elif (value := abridged_truth(answer)) is not None:
        answer = formatting.truth(value, language)
    elif answer.upper() in tuple(LETTERS):
        raise UserError(_("la bonne réponse est une lettre, mais il n’y a aucun choix."))
    why = cells.get("card_explanation", "")
    card = Card("", cells["question"], answer, tuple(filter(None, choices)), why, to_review=True)
    return tidy_card(card, language)
