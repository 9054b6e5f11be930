# SPDX-License-Identifier: Apache-2.0

"""The one door through which a run reads its inputs, so that a cache can know them all."""

from pathlib import Path

from sdkloom.diagnostics import Location, unusable

MAX_BYTES = 64 * 1024 * 1024


class Sources:
    """Reads files below `root` and remembers what each held."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.seen: dict[Path, bytes] = {}

    def read_bytes(self, path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)

    def read_text(self, path: Path, wanted_by: Location | None = None) -> str:
        """The file as UTF-8 text with no BOM and LF line endings."""
        here = Location(str(path), line=1)
        try:
            data = self.seen[path] = self.read_bytes(path)
        except OSError as error:
            message = f"cannot read {path}: {error.strerror}"
            raise unusable("unreadable", message, "Check the path.", wanted_by or here) from None
        if len(data) > MAX_BYTES:
            raise unusable("too-large", "the file is over 64 MiB", "Make it smaller.", here)
        try:
            return data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            at = Location(str(path), line=data.count(b"\n", 0, error.start) + 1)
            raise unusable("not-utf8", "the file is not UTF-8", "Save it as UTF-8.", at) from None
