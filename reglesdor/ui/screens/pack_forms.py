"""The editor's three forms: the pack as a whole, a rule, a card. Each reports its edits to `change`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase

from ipywidgets import Widget

from reglesdor.content import limits
from reglesdor.content.formats.shipped import holds_example_text
from reglesdor.content.pictures import read_picture
from reglesdor.content.tidying import colour_labels, true_false
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.i18n import LANGUAGES, _
from reglesdor.text import tidy
from reglesdor.ui import widgets
from reglesdor.ui.window import Files, Window

Change = Callable[..., None]  # takes the changed attributes as keywords


def _bound(window: Window, change: Change, name: str, field: Widget) -> Widget:
    window.on_change(field, lambda value: change(**{name: value}))
    return field


def picture_buttons(
    window: Window, change: Change, name: str, present: bool, labels: tuple[str, str]
) -> Widget:
    def use(picture: Picture | None) -> None:
        change(**{name: picture})
        widgets.show(remove, picture is not None)

    def received(files: Files) -> None:
        use(read_picture(files[0][1], files[0][0]))

    remove = window.button(labels[1], partial(use, None), "rd-small")
    widgets.show(remove, present)
    accept = ".jpg,.jpeg,.png,.gif,.bmp,.webp"
    return widgets.row(
        window.upload(labels[0], received, accept=accept, max_bytes=limits.PICTURE_FILE), remove
    )


def pack_form(window: Window, pack: Pack, change: Change) -> list[Widget]:
    bound = partial(_bound, window, change)
    languages = [(label, code) for code, label in LANGUAGES.items()]
    fields = [
        bound("title", widgets.text_field(_("Titre du contenu"), pack.title)),
        bound("organisation", widgets.text_field(_("Entreprise ou dépôt (facultatif)"), pack.organisation)),
        bound("language", widgets.dropdown(_("Langue des cartes"), languages, pack.language)),
        picture_buttons(
            window, change, "logo", bool(pack.logo), (_("Choisir un logo"), _("Retirer le logo"))
        ),
    ]
    if holds_example_text(pack):
        advice = _(
            "Il reste des textes de l’exemple. Décochez quand votre responsable sécurité les a validés. "
            "La mention disparaît d’elle-même quand tous sont remplacés."
        )
        fields.append(bound("example", widgets.checkbox(_("Signaler que c’est un exemple"), pack.example)))
        fields.append(widgets.html(advice, "rd-muted"))
    return fields


def rule_form(window: Window, rule: Rule, change: Change) -> list[Widget]:
    bound = partial(_bound, window, change)
    names = colour_labels()
    colours = [(name.capitalize(), code) for code, name in ({rule.colour: rule.colour} | names).items()]
    label = _("Points de discussion pour l’animateur, un par ligne (facultatif)")
    short = _("Points clés à projeter, un par ligne, {most} au plus").format(most=limits.MAX_KEY_POINTS)
    layout = _("Un paragraphe par ligne.\n- Un tiret commence un élément de liste.")

    def points(name: str, label: str, rows: int) -> Widget:
        field = widgets.text_area(label, "\n".join(getattr(rule, name)), rows=rows)
        window.on_change(field, lambda text: change(**{name: tuple(filter(tidy, text.splitlines()))}))
        return field

    return [
        bound("title", widgets.text_area(_("Titre de la règle"), rule.title, rows=2)),
        points("key_points", short, 5),
        bound(
            "explanation",
            widgets.text_area(
                _("Explication du livret, à lire au groupe"), rule.explanation, rows=6, placeholder=layout
            ),
        ),
        points("talking_points", label, 3),
        bound("colour", widgets.dropdown(_("Couleur"), colours, rule.colour)),
    ]


@dataclass(frozen=True)
class Typed:
    """What a card's answer fields hold, those of the kinds that it is not included."""

    kind: str
    choices: tuple[str, ...]
    right: int | None
    truth: str
    expected: str

    @classmethod
    def of(cls, card: Card, truths: tuple[str, str]) -> "Typed":
        if card.choices == truths:
            return cls("truth", (), None, card.answer, "")
        if card.answer and not card.choices:
            return cls("open", (), None, "", card.answer)
        right = card.choices.index(card.answer) if card.answer and card.answer in card.choices else None
        return cls("choice", card.choices, right, "", "")

    def answer(self, truths: tuple[str, str]) -> tuple[tuple[str, ...], str]:
        """The card's choices and its right answer."""
        if self.kind == "open":
            return (), self.expected
        if self.kind == "truth":
            return truths, self.truth
        return tuple(filter(tidy, self.choices)), "" if self.right is None else self.choices[self.right]


def card_form(
    window: Window, card: Card, code: str, change: Change, memory: dict[str, Typed], order: Widget
) -> list[Widget]:
    """`code` is the pack's language. `memory`, by card id, outlives the form.

    `order` goes under the choices.
    """
    bound = partial(_bound, window, change)
    why = widgets.text_area(_("Explication de la réponse (facultatif)"), card.explanation, rows=3)
    return [
        bound("question", widgets.text_area(_("Question"), card.question, rows=3)),
        *_Answers(window, card, true_false(code), change, memory, order).widgets,
        bound("explanation", why),
    ]


class _Answers:
    """The fields of all three kinds of card, so that trying another kind and coming back loses nothing."""

    def __init__(
        self,
        window: Window,
        card: Card,
        truths: tuple[str, str],
        change: Change,
        memory: dict[str, Typed],
        order: Widget,
    ) -> None:
        self._truths, self._change, self._memory, self._id = truths, change, memory, card.id
        typed = memory.get(card.id)
        if typed is None or typed.answer(truths) != (card.choices, card.answer):
            typed = Typed.of(card, truths)
        kinds = [
            (_("Choix multiple"), "choice"),
            (_("Vrai ou faux"), "truth"),
            (_("Question ouverte"), "open"),
        ]
        self._kind = widgets.dropdown(_("Type de carte"), kinds, typed.kind)
        self._open = widgets.text_area(_("Réponse attendue"), typed.expected, rows=3)
        self._truth = widgets.dropdown(
            _("Bonne réponse"), [("", ""), *((each, each) for each in truths)], typed.truth
        )
        texts = [*typed.choices, *[""] * limits.MAX_CHOICES][: limits.MAX_CHOICES]
        self._choices = [
            widgets.text_field(_("Choix {letter}").format(letter=letter), text, "rd-grow")
            for letter, text in zip(ascii_uppercase, texts, strict=False)
        ]
        self._ticks = [widgets.checkbox(_("Bon choix"), index == typed.right) for index in range(len(texts))]
        pairs = zip(self._choices, self._ticks, strict=True)
        self._rows = [widgets.row(*pair, classes="rd-middle rd-choice-row") for pair in pairs]
        fixed = widgets.checkbox(_("Garder cet ordre : ne pas mélanger les choix"), card.fixed_order)
        self._fixed = widgets.column(_bound(window, change, "fixed_order", fixed), order, classes="rd-order")
        for field in (self._kind, self._open, self._truth, *self._choices):
            window.on_change(field, lambda _value: self._changed())
        for tick in self._ticks:
            window.on_change(tick, partial(self._ticked, tick))
        self.widgets = [self._kind, *self._rows, self._fixed, self._truth, self._open]
        self._arrange()

    def _ticked(self, tick: Widget, checked: bool) -> None:
        for other in self._ticks:
            if checked and other is not tick:
                other.value = False
        self._changed()

    def _arrange(self) -> None:
        """One blank choice more than those filled."""
        last = max((index for index, field in enumerate(self._choices) if field.value), default=0)
        for index, row in enumerate(self._rows):
            widgets.show(row, self._kind.value == "choice" and index <= max(last + 1, 2))
        widgets.show(self._fixed, self._kind.value == "choice")
        widgets.show(self._truth, self._kind.value == "truth")
        widgets.show(self._open, self._kind.value == "open")

    def _changed(self) -> None:
        self._arrange()
        right = next((index for index, tick in enumerate(self._ticks) if tick.value), None)
        texts = tuple(field.value for field in self._choices)
        typed = Typed(self._kind.value, texts, right, self._truth.value, self._open.value)
        self._memory[self._id] = typed
        choices, answer = typed.answer(self._truths)
        self._change(choices=choices, answer=answer)
