# SPDX-License-Identifier: Apache-2.0

import os

import pytest

from tests.guard.repository import PROJECT, Repository


@pytest.fixture(autouse=True)
def _own_cache_and_git_config(tmp_path, monkeypatch):
    monkeypatch.setenv("SDKLOOM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("SDKLOOM_PROCESSES", "1")


@pytest.fixture
def new(tmp_path):
    """A project that has not been generated yet."""
    return Repository(tmp_path / "project", PROJECT)


@pytest.fixture
def project(new):
    new.generate()
    return new
