# SPDX-License-Identifier: Apache-2.0

"""Each job's last result, kept outside the tree. It is judged by content, never by time stamps."""

import hashlib
import os
import pickle
import sys
import time
from contextlib import suppress
from pathlib import Path

import sdkloom
import sdkloom_templates
from sdkloom.config import Config
from sdkloom.disk import write_atomically
from sdkloom.jobs import Result

_FORMAT = b"sdkloom cache 1\n"
_KEEP_SECONDS = 30 * 24 * 3600


def cache_home() -> Path:
    if chosen := os.environ.get("SDKLOOM_CACHE_DIR"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "sdkloom")


class Cache:
    """A damaged, missing or read-only cache only costs time."""

    def __init__(self, config: Config) -> None:
        self._folder = cache_home() / "jobs"
        self._root = config.root
        self._setting = _fingerprint(config)

    def load(self, job: str) -> Result | None:
        """The job's result under this config and tool. The caller checks its `reads`."""
        try:
            seal, _, payload = self._file(job).read_bytes().partition(b"\n")
        except OSError:
            return None
        return pickle.loads(payload) if seal == self._seal(payload) else None

    def store(self, results: dict[str, Result]) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for job, result in results.items():
                payload = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
                write_atomically(self._file(job), self._seal(payload) + b"\n" + payload)
            for entry in list(os.scandir(self._folder)):
                if entry.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    os.unlink(entry)

    def _file(self, job: str) -> Path:
        # A hook has an environment of its own, and must not evict the results of another.
        name = os.fsencode(f"{sys.prefix}\0{self._root}\0{job}")
        return self._folder / hashlib.sha256(name).hexdigest()

    def _seal(self, payload: bytes) -> bytes:
        seal = hashlib.sha256(self._setting)
        seal.update(payload)
        return seal.hexdigest().encode()


def _fingerprint(config: Config) -> bytes:
    """All that can change a result without the job reading it."""
    digest = hashlib.sha256(_FORMAT)
    settings = config.settings
    # Names of installed distributions hold their versions, and cost less than importlib.metadata.
    installed = sorted(
        name
        for folder in sys.path
        if os.path.isdir(folder)
        for name in os.listdir(folder)
        if name.endswith((".dist-info", ".egg-info"))
    )
    digest.update(ascii((sys.version, installed, settings, config.spec_root)).encode())
    files = [str(config.file.path)] if config.file else []
    for top in filter(None, (*sdkloom.__path__, *sdkloom_templates.__path__, settings.templates)):
        for folder, below, names in os.walk(str(top), followlinks=True):
            below[:] = sorted(set(below) - {"__pycache__"})
            files += [f"{folder}/{name}" for name in sorted(names)]
    for path in files:
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            digest.update(os.fsencode(path) + b"\0" + hashlib.sha256(file.read()).digest())
    return digest.digest()
