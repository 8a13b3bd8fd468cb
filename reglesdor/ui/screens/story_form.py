"""« Ce qui s’est passé »: a few lines and an optional photo."""

from collections.abc import Callable

from reglesdor.errors import UserError
from reglesdor.game import Picture
from reglesdor.game.talk import Story
from reglesdor.i18n import _
from reglesdor.text import tidy
from reglesdor.ui import widgets
from reglesdor.ui.markup import image
from reglesdor.ui.screens.pack_forms import picture_buttons
from reglesdor.ui.window import Window

MAX_STORY = 600  # what a projector shows beside a photo


class StoryForm:
    """Show `widget`, and read `story()` when it is needed. A `shared` story goes to every laptop."""

    def __init__(
        self,
        window: Window,
        story: Story | None = None,
        *,
        shared: bool = False,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self._changed = changed
        self._text = widgets.text_area(
            _("Ce qui s’est passé (facultatif)"),
            story.text if story else "",
            rows=4,
            placeholder=_("Les faits, en quelques lignes : où, quoi, et ce qui aurait pu arriver."),
        )
        self._preview = widgets.html()
        window.on_change(self._text, lambda _text: changed())
        self._show(story.picture if story else None)
        labels = _("Ajouter une photo"), _("Retirer la photo")
        buttons = picture_buttons(window, self._use, "picture", self._picture is not None, labels)
        advice = _("Ce récit ne nomme personne, et la photo ne montre ni visage ni plaque.")
        reach = _("Tous les dépôts le verront.") if shared else _("Il reste sur cet ordinateur.")
        self.widget = widgets.column(
            self._text,
            widgets.html(f"{advice} {reach}", "rd-muted"),
            widgets.row(self._preview, buttons),
            classes="rd-story-form",
        )

    def typed(self) -> Story:
        """As it stands, even if it cannot be told yet."""
        return Story(self._text.value, self._picture)

    def story(self) -> Story | None:
        """None if nothing was entered. UserError if it cannot be told."""
        text = "\n".join(filter(None, map(tidy, self._text.value.splitlines())))
        if len(text) > MAX_STORY:
            message = _("Le récit compte {n} caractères : raccourcissez-le à {most}.")
            raise UserError(message.format(n=len(text), most=MAX_STORY))
        if self._picture and not text:
            raise UserError(_("Dites en quelques mots ce que montre la photo."))
        return Story(text, self._picture) if text else None

    def _use(self, picture: Picture | None) -> None:
        self._show(picture)
        self._changed()

    def _show(self, picture: Picture | None) -> None:
        self._picture = picture
        widgets.set_html(self._preview, image(picture, "rd-story-photo", _("Photo du récit")))
        widgets.show(self._preview, picture is not None)
