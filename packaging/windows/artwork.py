"""The icon and the installer's side picture: the gold die of the page's favicon."""

from pathlib import Path

from PIL import Image, ImageDraw

GOLD, NAVY = "#ffc21a", "#14213d"
_ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def die(size: int) -> Image.Image:
    unit = 64  # drawn large on the favicon's grid of 16, then reduced, for smooth edges
    image = Image.new("RGBA", (16 * unit, 16 * unit))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 16 * unit - 1, 16 * unit - 1), 4 * unit, GOLD)
    for centre in (4.5, 8, 11.5):
        pen.ellipse([(centre - 1.6) * unit] * 2 + [(centre + 1.6) * unit] * 2, NAVY)
    return image.resize((size, size), Image.Resampling.LANCZOS)


def draw(folder: Path) -> None:
    die(256).save(folder / "icon.ico", sizes=[(size, size) for size in _ICON_SIZES], bitmap_format="bmp")
    side, face = Image.new("RGB", (164, 314), NAVY), die(96)
    side.paste(face, (34, 60), face)
    side.save(folder / "side.bmp")
