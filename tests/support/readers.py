"""What the tests in a browser share."""

import time

import pytest

EPISODE = "episode/2026-03-03.html"
HOSTILE = '<img src=x onerror="window.hit=1"></script><script>window.hit=1</script>'
PHONE = {"viewport": {"width": 390, "height": 740}, "is_mobile": True, "has_touch": True}

in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def wait_for(holds):
    """Playwright's own waiting would need eval, which the page's policy forbids."""
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)


def commits_in(page, selector):
    links = page.locator(f"{selector} a[href^='commit/']")
    hrefs = links.evaluate_all("all => all.map(a => a.getAttribute('href'))")
    return [href.removeprefix("commit/").removesuffix(".html") for href in hrefs]


def status_of(page):
    """What the page says once it has read the index."""
    page.wait_for_selector(".status:not(:empty):not(:has-text('…'))")
    return page.locator(".status").inner_text()


def found(page):
    status_of(page)
    return commits_in(page, ".results")
