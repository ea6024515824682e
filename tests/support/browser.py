"""People at their browsers. Every page that they open is checked for accessibility, script errors and overflow."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.environment import program

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync"
)
# Preloading makes axe itself add inline styles, which the content security policy reports.
_AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
_IDS = re.compile(r"[0-9a-f-]{32,}|(?<=invitations/)[\w-]+")

expect.set_options(timeout=60_000)


@contextmanager
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS.split())
        yield browser
        browser.close()


class Visitor:
    _checked = set()

    def __init__(self, browser, url, width=1280):
        self.page = browser.new_context(base_url=url, viewport={"width": width, "height": 860}).new_page()
        self.page.set_default_timeout(60_000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def text(self):
        return self.page.locator("main").inner_text()

    def open(self, address):
        self.page.goto(address)
        self.inspect()

    def follow(self, name, nth=0):
        self._go(self.page.get_by_role("link", name=name, exact=True).nth(nth))

    def press(self, name, nth=0):
        self._go(self.page.get_by_role("button", name=name).nth(nth))

    def _go(self, control):
        with self.page.expect_navigation():
            control.click()
        self.inspect()

    def fill(self, values):
        """`values` maps the names of inputs to text, or to the value of the option to choose."""
        for name, value in values.items():
            control = self.page.locator(f'main [name="{name}"]')
            kind = control.first.get_attribute("type")
            if kind in ("radio", "checkbox"):
                self.page.locator(f'main [name="{name}"][value="{value}"]').check()
            elif kind == "file":
                files = value if isinstance(value, list) else [value]
                control.set_input_files(
                    [{"name": f.name, "mimeType": "text/plain", "buffer": f.content} for f in files]
                )
            else:
                control.fill(str(value))

    def submit(self, button, values):
        self.fill(values)
        self.press(button)

    def download(self, name, path):
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=name).click()
        started.value.save_as(path)
        return path

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def inspect(self):
        assert not self.errors
        address = _IDS.sub("id", self.page.url.split("/", 3)[3])
        width = self.page.viewport_size["width"]
        key = (address, self.page.title().startswith("Error"), width)
        if key in self._checked:
            return
        self._checked.add(key)
        faults = Axe().run(self.page, options=_AXE_OPTIONS).response["violations"]
        serious = [
            (fault["id"], fault["nodes"][0]["html"]) for fault in faults if fault["impact"] in ("serious", "critical")
        ]
        assert not serious, address
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{address} is too wide"
        if folder := os.environ.get("SCREENSHOTS"):
            name = re.sub(r"\W+", "-", address.replace("procurements/id/", "p/")).strip("-") or "home"
            self.page.screenshot(path=Path(folder) / f"{width}-{name}{'-error' * key[1]}.png", full_page=True)
