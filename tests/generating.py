# SPDX-License-Identifier: Apache-2.0

"""Generating packages from tests."""

from sdkloom.config import Config, Settings
from sdkloom.config.sdks import ApiConfig, SdkConfig
from sdkloom.pipeline import generate
from sdkloom.workspace import Workspace


def generate_package(language, specs, root):
    """One package in `root/<language>`, with an API for each named spec. Returns the workspace."""
    settings = Settings(
        apis={name: ApiConfig(spec, _overlays_beside(spec)) for name, spec in specs.items()},
        sdks={language: SdkConfig(root / language)},
    )
    workspace = Workspace(Config(root, settings, None, spec_root=root.parents[-1]))
    generate(workspace)
    return workspace


def _overlays_beside(spec):
    return tuple(spec.parent.glob("overlay.yaml"))
