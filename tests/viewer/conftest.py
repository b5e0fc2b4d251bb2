import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium")
    if executable is None:
        pytest.skip("needs chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable, args=["--disable-quic"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens HTML from a file. A script error or a request for any other resource fails the test."""
    page = browser.new_page(viewport={"width": 900, "height": 900}, offline=True)
    page.set_default_timeout(10_000)
    file = tmp_path / "page.html"
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url == file.as_uri() or faults.append(request.url))

    def open_page(html):
        file.write_text(html, "utf-8")
        page.goto(file.as_uri())
        page.frames[-1].wait_for_selector("svg")
        return page

    yield open_page
    page.close()
    assert faults == []
