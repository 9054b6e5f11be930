"""Files to send."""

import os
from collections.abc import AsyncIterator, Iterator
from typing import IO, TypeAlias

from .errors import ArgumentError

_CHUNK_SIZE = 65536


class File:
    """Content with a name and a media type. An open file is streamed, whole, on each attempt."""

    def __init__(
        self,
        content: bytes | str | IO[bytes],
        name: str | None = None,
        content_type: str | None = None,
    ) -> None:
        path = getattr(content, "name", None)
        self.name = name or (os.path.basename(path) if isinstance(path, str) else None)
        self.content_type = content_type
        if isinstance(content, str):
            content = content.encode()
        if not isinstance(content, bytes):
            if not hasattr(content, "read") or content.read(0) != b"":
                raise ArgumentError("a file must be bytes, text, or open in binary mode")
            # A retry has to send it again.
            content = content if content.seekable() else content.read()
        self.content: bytes | IO[bytes] = content


Upload: TypeAlias = bytes | str | IO[bytes] | File


def as_file(upload: Upload) -> File:
    return upload if isinstance(upload, File) else File(upload)


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while chunk := file.read(_CHUNK_SIZE):
        yield chunk


async def async_chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    for chunk in chunks(file):
        yield chunk
