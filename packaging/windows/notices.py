"""What is inside the program: its versions, and each part's licence."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

# The conda packages that runtime.py takes files from.
_SHIPPED = ["python", "bzip2", "libexpat", "libffi", "liblzma", "libsqlite", "libzlib", "openssl"]
_SHIPPED += ["ucrt", "vc14_runtime"]
_LEGAL_NAMES = ("licen", "copying", "notice", "ofl")


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: list[Path]


def conda_parts(prefix: Path) -> Iterator[Part]:
    records = [json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json")]
    for record in map({record["name"]: record for record in records}.__getitem__, _SHIPPED):
        package = Path(record["link"]["source"])
        if not package.is_dir():
            raise SystemExit(f"{package} is gone, with its licence. Delete {prefix}, then build again.")
        found = sorted(package.glob("info/licenses/*"))
        texts = [path for path in found if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")]
        yield Part(record["name"], record["version"], record["license"], texts)


def wheel_parts(site: Path) -> Iterator[Part]:
    for wheel in sorted(distributions(path=[str(site)]), key=lambda wheel: wheel.name.lower()):
        stated = [*wheel.metadata.get_all("License-Expression", []), *wheel.metadata.get_all("License", [])]
        stated += [line for line in wheel.metadata.get_all("Classifier", []) if line.startswith("License")]
        texts = [
            site / path
            for path in wheel.files or []
            if (path.name.lower().startswith(_LEGAL_NAMES) or "licenses" in path.parts)
            and path.suffix not in (".py", ".pyc")
            and (site / path).is_file()
        ]
        if not (stated or texts):
            raise SystemExit(f"{wheel.name} states no licence, so it cannot be shipped.")
        yield Part(wheel.name, wheel.version, "\n".join(stated), texts)


def versions(parts: list[Part]) -> str:
    return "".join(f"{part.name}=={part.version}\n" for part in parts)


def licences(parts: list[Part]) -> str:
    lines = []
    for part in parts:
        lines += ["=" * 80, f"{part.name} {part.version}", part.licence, ""]
        lines += [path.read_text(encoding="utf-8", errors="replace") for path in part.texts]
    return "\n".join(lines)
