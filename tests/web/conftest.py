import os
import shutil

import pytest
from web.serving import PATIENCE, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


def installed(title, setting, *names):
    wanted = [os.environ[setting]] if os.environ.get(setting) else names
    if not (path := next(filter(None, map(shutil.which, wanted)), None)):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"these tests need {title}: install it, or set {setting} to its path")
    return path


@pytest.fixture
def firefox_program():
    return installed("Firefox", "RULEKIT_FIREFOX", "firefox-esr", "firefox")


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session: Playwright keeps an event loop running while it is open."""
    path = installed("Chromium", "RULEKIT_BROWSER", "chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser of its own. An error or a blocked request fails the test."""
    contexts, complaints = [], []

    def open_page(server, link=None, pauses="off", **settings):
        # Without a graphics card, most of the time goes into painting.
        plain = {"reduced_motion": "reduce", "device_scale_factor": 0.5}
        contexts.append(chromium.new_context(**plain | settings))
        contexts[-1].add_init_script(f"localStorage['rulekit-pauses'] ??= '{pauses}'")
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        page.goto(server.address + (f"/t/{link}" if link else "/"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
