"""The attendance tab. No name is read from the store before the trainer has answered the notice."""

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.office.attendance import erasing
from reglesdor.ui.office.attendance.game_names import games
from reglesdor.ui.office.attendance.roster import privacy_notice
from reglesdor.ui.office.attendance.staff_check import StaffCheck
from reglesdor.ui.syncing import sync_soon
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    screen = widgets.column(classes="rd-attendance")

    def title() -> Widget:
        return widgets.html(Markup("<h2>{}</h2>").format(_("Présences")))

    def conceal() -> None:
        notice = privacy_notice(window, reveal)
        widgets.replace(screen, [widgets.column(title(), notice, classes="rd-sheet rd-people-gate")])

    def reveal() -> None:
        names, check = widgets.column(games(window)), StaffCheck(window)

        def erased() -> None:
            widgets.replace(names, [games(window)])
            check.refresh()
            sync_soon(window)

        at_head_office = not window.store.session_ids(limit=1)
        warning = widgets.html(_("Ne projetez pas cette page."), "rd-grow rd-people-warning")
        hide = window.button(_("Masquer les noms"), conceal, "rd-small rd-danger")
        widgets.replace(
            screen,
            [
                widgets.row(title(), warning, hide, classes="rd-middle"),
                names,
                window.folded(_("Export et absents"), check.widget, opened=at_head_office),
                window.folded(_("Effacement"), erasing.section(window, erased)),
            ],
        )

    conceal()
    return screen
