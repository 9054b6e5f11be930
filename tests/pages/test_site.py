# SPDX-License-Identifier: Apache-2.0

import shutil
import sys
from urllib.parse import unquote, urlsplit

import pytest

from tests.pages.project import HOSTILE, Page
from tests.pages.test_reference import CONFIG, shop
from tests.toolchains import ROOT, require, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"


def build(root):
    shutil.copy(ROOT / "mkdocs.yml", root)
    run(sys.executable, "-m", "zensical", "build", "--strict", cwd=root)
    return root / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "docs", root / "docs")
    return build(root)


@pytest.fixture
def tab():
    """A browser tab in which a script error, a dialog or any use of the network fails the test."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    chromium, mishaps = require("chromium", "Chromium"), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        page = browser.new_page(offline=True)
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith("http") and mishaps.append(sent.url))
        yield page
        browser.close()
    assert mishaps == []


def search(tab, words):
    tab.get_by_role("button", name="Search").first.click()
    tab.get_by_role("combobox").fill(words)
    return tab.get_by_role("option")


def test_no_link_is_broken_and_nothing_comes_from_the_network(site):
    files = (path for path in site.rglob("*.html") if path.name != "404.html")
    pages = {path: Page(path.read_text("utf-8")) for path in files}
    assert len(pages) == len(list((ROOT / "docs").rglob("*.md")))
    reached = set()
    for folder, tag, link in {
        (path if link.startswith("#") else path.parent, tag, link)
        for path, page in pages.items()
        for tag, link in page.links
    }:
        url = urlsplit(link)
        if url.scheme or url.netloc:
            assert tag == "a", link
            continue
        goal = (folder / unquote(url.path)).resolve()
        assert goal.is_file(), (folder, link)
        assert not url.fragment or unquote(url.fragment) in pages[goal].ids, (folder, link)
        reached |= {goal} if url.path else set()
    assert reached >= set(pages)


def test_find_an_operation_and_switch_language(site, tab):
    from playwright.sync_api import expect

    tab.goto((site / "index.html").as_uri())
    search(tab, "task instances heartbeat").first.click()
    expect(tab.locator("article h1")).to_contain_text("Task instances: heartbeat")

    call = tab.locator(".tabbed-block:visible")
    for language, words in {
        "Python": "client.task_instances.heartbeat(",
        "TypeScript": "await client.taskInstances.heartbeat(",
        "Java": "client.taskInstances().heartbeat(",
        "Go": "client.TaskInstances.Heartbeat(",
    }.items():
        tab.locator(".tabbed-labels").get_by_text(language, exact=True).click()
        expect(call).to_contain_text(words)

    tab.locator("article").get_by_role("link", name="client", exact=True).click()
    expect(tab.locator("article h1")).to_contain_text("Execution API")
    expect(call).to_contain_text("execution.NewClient(")


def test_a_specs_text_stays_text_in_pages_and_search(empty_project, tab):
    from playwright.sync_api import expect

    words = f"needle <img src=x onerror=alert(1)> {HOSTILE}"
    empty_project.write({
        "sdkloom.toml": CONFIG,
        "specs/v9.json": shop("9"),
        "specs/v10.json": shop(words, fields=[words], words=words),
        "docs/index.md": "# Home",
    })  # fmt: skip
    empty_project.generate()
    shutil.copytree(ROOT / "docs/assets", empty_project.root / "docs/assets")
    site = build(empty_project.root)
    for name in "index", "schemas", "changes", "orders-replace":
        tab.goto((site / f"shop/{name}.html").as_uri())
        expect(tab.locator("article")).to_contain_text(words)
        expect(tab.locator("img[src=x]")).to_have_count(0)
    expect(search(tab, "needle").first).to_contain_text("needle <img")
    expect(tab.locator("img[src=x]")).to_have_count(0)
