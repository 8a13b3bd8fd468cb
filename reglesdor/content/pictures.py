"""Pictures: made upright, small and free of metadata on the way in; named after their content."""

import io
import struct
import warnings
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from reglesdor.content import limits
from reglesdor.content.checks import quoted
from reglesdor.content.tidying import digest
from reglesdor.errors import UserError
from reglesdor.files.disk import check_size, read_file
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _

if TYPE_CHECKING:
    from PIL.Image import Image

# Gives the picture that a file refers to by name, or None. UserError if it is there but unusable.
Finder = Callable[[str], Picture | None]

# What Pillow raises for a damaged picture.
_UNREADABLE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")
_HARMLESS_INFO = {"jfif", "jfif_version", "jfif_unit", "jfif_density", "dpi"}


def picture_name(picture: Picture) -> str:
    return f"image-{digest(picture.data)}.{'png' if picture.media_type == 'image/png' else 'jpg'}"


def as_stored(data: bytes) -> Picture:
    """Bytes that have already been through `read_picture`."""
    return Picture("image/png" if data.startswith(b"\x89PNG") else "image/jpeg", data)


def pictures_of(pack: Pack) -> dict[str, Picture]:
    pictures = [pack.logo, *(card.picture for rule in pack.rules for card in rule.cards)]
    pictures += [rule.picture for rule in pack.rules]
    return {picture_name(picture): picture for picture in pictures if picture}


def no_picture(name: str) -> None:
    return None


def find_picture(name: str, finder: Finder) -> Picture:
    if picture := finder(name):
        return picture
    message = _("image {name} introuvable. Effacez ce nom, puis ajoutez l’image dans l’écran Contenus.")
    raise UserError(message.format(name=quoted(name)))


def beside(file: Path) -> Finder:
    """Finds pictures in a file's folder or under it, and nowhere else: the file may come from anybody."""

    def find(name: str) -> Picture | None:
        relative = PureWindowsPath(name)
        if relative.anchor or ".." in relative.parts:
            return None
        path = file.parent.joinpath(*relative.parts)
        try:
            found = path.is_file()
        except (OSError, ValueError):
            found = False
        return read_picture(read_file(path, limits.PICTURE_FILE), name) if found else None

    return find


def read_picture(data: bytes, name: str) -> Picture:
    """A picture fit to store. One that already is keeps its bytes, and its card its wording hash."""
    from PIL import Image, ImageOps

    check_size(len(data), name, limits.PICTURE_FILE)
    side = limits.STORED_PICTURE_SIDE
    too_large = _("{name} : image trop grande (au plus {most} millions de pixels).")
    too_large = too_large.format(name=name, most=limits.PICTURE_PIXELS // 10**6)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise UserError(too_large)
            small = max(image.size) <= side and len(data) <= limits.STORED_PICTURE
            image.draft(None, (side, side))
            image.load()
            plain = image.mode in ("RGB", "RGBA") and image.info.keys() <= _HARMLESS_INFO
            if small and plain and image.format in ("JPEG", "PNG"):
                return as_stored(data)
            return _shrink(ImageOps.exif_transpose(image), drawing=image.format in ("PNG", "GIF", "BMP"))
    except Image.DecompressionBombError:
        raise UserError(too_large) from None
    except _UNREADABLE:
        message = _("{name} : image illisible. Formats acceptés : JPEG, PNG, GIF, BMP et WebP.")
        raise UserError(message.format(name=name)) from None


def _shrink(image: "Image", drawing: bool) -> Picture:
    from PIL import Image

    def encoded(image: Image.Image, kind: str) -> bytes:
        buffer = io.BytesIO()
        image.info.clear()  # a phone's photo says where it was taken
        image.save(buffer, kind, quality=82)
        return buffer.getvalue()

    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((limits.STORED_PICTURE_SIDE,) * 2)
    if (drawing or image.mode == "RGBA") and len(data := encoded(image, "PNG")) <= limits.STORED_PICTURE:
        return as_stored(data)
    if image.mode == "RGBA" and image.getchannel("A").histogram()[0] > image.width * image.height / 20:
        # A cut-out, such as a pictogram: better smaller than in a white box.
        while len(data) > limits.STORED_PICTURE:
            image.thumbnail((max(image.size) * 3 // 4,) * 2)
            data = encoded(image, "PNG")
        return as_stored(data)
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
        "RGB"
    )
    while len(data := encoded(image, "JPEG")) > limits.STORED_PICTURE:
        image.thumbnail((max(image.size) * 5 // 6,) * 2)
    return as_stored(data)
