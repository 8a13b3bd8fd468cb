"""When the laptop exchanges with the shared folder: in another process, and never during play."""

from weakref import WeakSet

from reglesdor.ui.window import Window

_asked = WeakSet[Window]()


def sync_soon(window: Window) -> None:
    """After a change that is worth sending."""
    _asked.add(window)
