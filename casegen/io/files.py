"""Where the built-in data lives, which files a folder holds and their digests, and how a path is shown."""

import os
from hashlib import blake2b, sha256
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the data folders inside the package; a checkout keeps them beside it.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
_HIDDEN = (".", "~$")


def shown(path: Path) -> str:
    """A path as messages give it: relative to the working folder when it is inside."""
    try:
        return str(path.resolve().relative_to(Path.cwd()))
    except ValueError:
        return str(path)


def file_digest(path: Path, quick: bool = False) -> str:
    """It starts with what `core.digest` gives for the file's text, unless it is `quick`: most chips have SHA-256."""
    found = sha256() if quick else blake2b(digest_size=16)
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 16):
            found.update(block)
    return found.hexdigest()


def data_files(folder: Path, suffix: str) -> list[Path]:
    """The files of one kind below a folder, less hidden files and office programs' lock files."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN)]
        found += (
            Path(parent, name) for name in names if name.lower().endswith(suffix) and not name.startswith(_HIDDEN)
        )
    return sorted(filter(Path.is_file, found))
