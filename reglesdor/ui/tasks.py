"""Jobs whose modules are too heavy for the kernel. Each imports its own, once in the other process."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reglesdor.content.booklet import Line
    from reglesdor.content.formats.sheet_survey import Survey
    from reglesdor.files.choices import Choices
    from reglesdor.game import Board
    from reglesdor.game.simulation import Forecast


def board_svg(board: Board) -> bytes:
    from reglesdor.drawing.board import board_svg

    return board_svg(board).encode()


def forecast_svg(forecasts: Sequence[Forecast]) -> bytes:
    from reglesdor.drawing.forecast_chart import forecast_svg

    return forecast_svg(forecasts)


def sign_in_sheet(folder: Path, session_id: str) -> bytes:
    from reglesdor.printing.sign_in_sheet import attendance_pdf

    return attendance_pdf(folder, session_id)


def read_word(data: bytes, name: str) -> list[Line]:
    from reglesdor.content.formats.word import read_word

    return read_word(data, name)


def diagnostic(folder: Path) -> bytes:
    from reglesdor.diagnostic import diagnostic

    return diagnostic(folder)


def read_upload(data: bytes, name: str, folder: Path, choices: Choices) -> Survey:
    from reglesdor.content.importing import read_upload

    return read_upload(data, name, folder, choices)
