# SPDX-License-Identifier: Apache-2.0

import pytest

from tests.pages.project import FILES, Project


@pytest.fixture
def empty_project(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capsys)


@pytest.fixture
def project(empty_project):
    empty_project.write(FILES)
    return empty_project
