"""The attendance tab. No name is read from the store before the trainer has answered the notice."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.office.attendance import erasing
from reglesdor.ui.office.attendance.game_names import games
from reglesdor.ui.office.attendance.roster import privacy_notice
from reglesdor.ui.office.attendance.staff_check import StaffCheck
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    screen = widgets.column(classes="rd-attendance")
    sections: dict[str, Callable[[Window], Widget]] = {
        _("Noms par partie"): games,
        _("Export et absents"): lambda window: StaffCheck(window).widget,
        _("Effacement"): erasing.section,
    }

    def conceal() -> None:
        title = widgets.html(Markup("<h2>{}</h2>").format(_("Présences")))
        notice = privacy_notice(window, partial(reveal, next(iter(sections))))
        widgets.replace(screen, [widgets.column(title, notice, classes="rd-sheet rd-people-gate")])

    def reveal(chosen: str) -> None:
        tabs = [
            window.button(
                name, partial(reveal, name), "rd-small rd-selected" if name == chosen else "rd-small"
            )
            for name in sections
        ]
        warning = widgets.html(_("Ne projetez pas cette page."), "rd-grow rd-people-warning")
        hide = window.button(_("Masquer les noms"), conceal, "rd-small rd-danger")
        widgets.replace(
            screen, [widgets.row(*tabs, warning, hide, classes="rd-middle"), sections[chosen](window)]
        )

    conceal()
    return screen
