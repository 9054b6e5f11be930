# SPDX-License-Identifier: Apache-2.0

"""One version from the config, in each ecosystem's spelling."""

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
