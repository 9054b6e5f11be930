# SPDX-License-Identifier: Apache-2.0

"""One version from the config, in each ecosystem's spelling, and what the next one must be."""

import enum

from packaging.version import Version

_STAGES = {"a": "alpha", "b": "beta", "rc": "rc"}


def semver(version: str) -> str:
    """`1.0.0b1` is `1.0.0-beta.1` to npm, Go and Maven."""
    parsed = Version(version)
    stage = f"-{_STAGES[parsed.pre[0]]}.{parsed.pre[1]}" if parsed.pre else ""
    return f"{parsed.major}.{parsed.minor}.{parsed.micro}{stage}"


def canonical(version: str) -> str:
    """PEP 440's spelling, or ValueError for a version that some ecosystem cannot spell."""
    parsed = Version(version)
    if (
        parsed.epoch
        or parsed.is_postrelease
        or parsed.is_devrelease
        or parsed.local
        or len(parsed.release) > 3
    ):
        raise ValueError(version)
    return str(Version(semver(version)))


def go_module(path: str, version: str) -> str:
    """From version 2 on, a Go module's path ends in its major version."""
    major = Version(version).major
    return path if major < 2 else f"{path}/v{major}"


class Need(enum.IntEnum):
    COMPATIBLE = 1
    BREAKING = 2


def least_version(released: Version, need: Need) -> Version:
    """As in semantic versioning. Before 1.0, each kind of change takes one step less."""
    major, minor, micro = released.major, released.minor, released.micro
    steps = f"{major}.{minor}.{micro + 1}", f"{major}.{minor + 1}.0", f"{major + 1}.0.0"
    return Version(steps[need - (major == 0)])
