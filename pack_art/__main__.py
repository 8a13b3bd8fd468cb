"""`python -m pack_art` redraws content/packs/pictures."""

from pathlib import Path

from pack_art.pictograms import pictograms
from pack_art.road_scenes import ROAD_SCENES
from pack_art.sheet import Sheet
from pack_art.work_scenes import WORK_SCENES

FOLDER = Path(__file__).parent.parent / "content" / "packs" / "pictures"


def main() -> None:
    sheets = pictograms()
    for scene in (*ROAD_SCENES, *WORK_SCENES):  # each is named after its file
        sheets[scene.__name__.replace("_", "-")] = sheet = Sheet()
        scene(sheet)
    for name, sheet in sheets.items():
        (FOLDER / f"{name}.png").write_bytes(sheet.png())


if __name__ == "__main__":
    main()
