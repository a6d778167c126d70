from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from p2parena import find_game
from tests.processes import PATIENCE_SECONDS, run
from tests.web.browsers import FLAGS, chromium
from tests.web.looking import PHONE, resize
from tests.web.showing import Shown

_PATIENCE_MS = PATIENCE_SECONDS * 1000 / 4


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, its event loop is this thread's."""
    path = chromium()
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def serve(start):
    """Starts a command that serves a page. The process gets the page's `address`."""

    def begin(*arguments, **options):
        running = start(*arguments, "--no-browser", **options)
        running.address = running.read_until("http://").strip()
        return running

    return begin


@pytest.fixture
def visit(browser, serve):
    """Opens a served page. A console error, or a request to anywhere else, fails the test.

    A phone's page has a `first_page` of its own, and is refused its files once it has lost its place.
    `size` is (width, height). With `touch`, the page is a phone's or a tablet's, and can be tapped.
    """
    contexts = {}
    faults = []

    def open_page(running, size=(1280, 800), touch=False):
        if touch not in contexts:
            contexts[touch] = browser.new_context(reduced_motion="reduce", has_touch=touch, is_mobile=touch)
            contexts[touch].set_default_timeout(_PATIENCE_MS)
        page = contexts[touch].new_page()
        resize(page, size)
        first_page = getattr(running, "first_page", None)

        def note(line):
            if line.type == "error" and not (first_page and "Failed to load resource" in line.text):
                faults.append(line.text)

        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(running.address) or faults.append(asked.url))
        page.goto(first_page or running.address)
        return page

    yield open_page
    for context in contexts.values():
        context.close()
    assert faults == []


@pytest.fixture
def tiny(serve, tmp_path):
    """Serves a game against bots of a plug-in that has no look of its own."""
    package = tmp_path / "plugins" / "tiny-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[p2parena.games]\ntiny = p2parena.testing.tiny:TINY\n")
    env = {"PYTHONPATH": str(package.parent)}
    return lambda players: serve("play", "tiny", "--players", players, "--ui", "web", "--pace", 0, env=env)


@pytest.fixture
def oracle(serve, visit):
    """A phone's page, ready to be shown arranged games of Oracle Rumble."""
    return Shown(visit(serve("web"), PHONE, touch=True), find_game("oracle"))


@pytest.fixture
def ring(serve, visit):
    return Shown(visit(serve("web"), PHONE, touch=True), find_game("ring"))


@pytest.fixture(scope="session")
def brief(tmp_path_factory) -> Path:
    """An Oracle Rumble that is over in a few attacks."""
    path = tmp_path_factory.mktemp("ruleset") / "brief.toml"
    path.write_text("[start]\nlife = 3\nshield = 0\n")
    return path


@pytest.fixture(scope="session")
def transcript(tmp_path_factory, brief) -> Path:
    home = tmp_path_factory.mktemp("transcript")
    done = run(home, "demo", "--players", 3, "--seed", 7, "--ruleset", brief, "--out", home / "game.p2pa")
    assert done.returncode == 0, done.stderr
    return home / "game.p2pa"
