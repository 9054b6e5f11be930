# SPDX-License-Identifier: Apache-2.0

import json

import pytest

from tests.pages.project import BEGIN, DIALECTS, END, HOSTILE, as_rst, as_site

README = f"""\
Above.

{BEGIN}

*Min. Airflow version: 3.4.1 · supervisor schema: 2026-12-01*

| Dimension | Tier | Supported | Since (Airflow) | Since (SDK) | Notes |
|---|---|---|---|---|---|
| **States** | | | | | |
| state: `success` | MUST | ✓ | 3.4.0 | 0.1.0 | |
| state: `skipped` | MAY | ✗ | - | - | not yet |
| **Runtime** | | | | | |
| capability: `logging` | MUST | ✗ | - | - | |
| **Native** | | | | | |
| capability: `authoring` | SHOULD | ✗ | - | - | |
| capability: `args` | MUST † | n/a | - | - | |
| capability: `trigger` | MAY | ✓ | - | - | |
| capability: `mapped` | MAY † | n/a | - | - | |
| **Stub** | | | | | |
| capability: `mapped` | MAY | ✓ | - | - | |

*Marks: ✓ supported · ✗ not supported · n/a not applicable · † applies only once `authoring` is supported.*

{END}

Below.
""".replace(" - ", " \N{EN DASH} ")


def add_scenarios(project, **scenarios):
    project.edit("sdkloom.toml", "matrices =", 'scenarios = "scenarios"\nmatrices =')
    project.write({f"scenarios/{name}.yaml": text for name, text in scenarios.items()})


def test_the_readme_gets_airflows_layout(project):
    project.generate()
    assert project.read("README.md") == README


def test_the_rst_gets_airflows_layout(project):
    project.generate()
    page = as_rst(project.read("index.rst"))
    assert page.rows[:10] == [
        ["Version", "Go", "Rust"],
        ["Min. Airflow version", "3.4.1", "n/p"],
        ["Current Supervisor Schema Version", "2026-12-01", "n/p"],
        ["Dimension", "Go", "Rust"],
        ["States", "", ""],
        ["success (MUST)", "✓ 0.1.0", "n/p"],
        ["skipped (MAY)", "✗", "n/p"],
        ["Runtime", "", ""],
        ["logging (MUST)", "✗", "n/p"],
        ["Dimension", "Go", "Rust"],
    ]
    assert page.row("args (MUST †)") == ["args (MUST †)", "n/a", "n/p"]
    assert page.text.count("Dimension") == 3


def test_every_format_lists_the_unmet_musts(project):
    project.generate()
    for name in "docs/all.md", "index.md":
        assert as_site(project.read(name)).row("Unmet MUST entries")[1:] == ["logging", "n/p"]
    assert ["Go", "logging"] in as_rst(project.read("docs/all.rst")).rows
    assert json.loads(project.read("docs/all.json"))["sdks"]["go"]["unmet_musts"] == ["logging"]


def test_featured_entries_come_first(project):
    project.generate()
    first = as_site(project.read("docs/all.md")).rows[1]
    assert first == ["skipped", "MAY", "✗", "n/p", "It is skipped."]


def test_check_sees_a_stale_table(project):
    project.generate()
    project.edit("go.yaml", "not yet", "soon")
    status, faults = project.run("check")
    assert status == 1
    assert {"README.md", "docs/all.json"} <= {fault["file"] for fault in faults}


def test_check_fails_on_a_claim_with_no_scenario(project):
    add_scenarios(
        project,
        basic="proves: [success, logging]\ndag: anything",
        mapping="proves: [mapped/stub]\nsdks: [go]",
        elsewhere="proves: [trigger]\nsdks: [rust]",
    )
    project.generate()
    status, [fault] = project.run("check")
    assert (status, fault["code"], fault["line"]) == (1, "capability-unproven", 16)

    readme = as_site(project.read("README.md"))
    assert readme.row("state: success")[2] == "✓ proved"
    assert readme.row("capability: trigger")[2] == "✓"
    assert readme.row("capability: logging")[2] == "✗"
    assert json.loads(project.read("docs/all.json"))["entries"][0]["sdks"] == {
        "go": {
            "status": "supported",
            "since": "3.4.0",
            "sdk_version": "0.1.0",
            "scenarios": ["basic"],
        },
        "rust": {"status": "not-published"},
    }

    project.write({"scenarios/new.yaml": "proves: [trigger]"})
    project.generate()
    assert project.run("check") == (0, [])


@pytest.mark.parametrize(
    ("scenario", "remedy"),
    [
        ("proves: [sucess]", "Did you mean `success`?"),
        ("proves: [mapped]", "Did you mean `mapped/stub`?"),
        ("proves: success", "Write it like `[one, two]`."),
        ("proves: [success]\nsdks: [Go]", "Did you mean `go`?"),
        ("dag: x", "Add it."),
    ],
)
def test_a_scenario_names_known_things(project, scenario, remedy):
    add_scenarios(project, one=scenario)
    status, [fault] = project.run("generate")
    assert (status, fault["file"], fault["remedy"]) == (2, "scenarios/one.yaml", remedy)


def test_a_matrix_needs_a_known_suffix(project):
    project.edit("sdkloom.toml", "all.json", "all.txt")
    _, [fault] = project.run("generate")
    assert (fault["line"], fault["remedy"]) == (3, "End it in .md or .rst or .json.")


def test_notes_and_titles_stay_text(project):
    quoted = json.dumps(HOSTILE.replace(f" {END} ", f"\n{END}\n"))
    project.edit("go.yaml", '"not yet"', quoted)
    project.edit("sdkloom.toml", '"Rust"', quoted)
    for old in "It logs.", "Runtime", "Common":
        project.edit("vocabulary.yaml", old, quoted)
    project.generate()
    assert project.run("check") == (0, [])

    pages = [read(project.read(name)) for read in DIALECTS for name in ("README.md", "docs/all.md")]
    for page in (*pages, as_rst(project.read("docs/all.rst"))):
        assert any(row[0] != HOSTILE and row[-1] == HOSTILE for row in page.rows)
        assert "script" not in page.tags
    for name in "README.md", "index.md", "index.rst", "docs/all.md", "docs/all.rst":
        assert "{{" not in project.read(name)


def test_the_feature_matrix_comes_from_the_cases(empty_project):
    cases = {
        "wide": {"group": "Schemas", "about": "Many `fields` | fit."},
        "streams": {"group": "Replies", "about": "Events.", "unsupported": ["typescript"]},
    }
    empty_project.write({f"cases/{name}/expect.json": json.dumps(c) for name, c in cases.items()})
    docs = '[docs]\nreference = "docs"\nfeatures = {cases = "cases", page = "features.md"}\n'
    empty_project.write({"sdkloom.toml": docs + '[sdks.typescript]\nout = "out"'})
    empty_project.generate()
    page = as_site(empty_project.read("features.md"))
    assert page.row("Case") == ["Case", "TypeScript", "Behaviour"]
    assert page.row("wide") == ["wide", "✓", "Many fields | fit."]
    assert page.row("streams") == ["streams", "✗", "Events."]
