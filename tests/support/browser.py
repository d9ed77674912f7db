"""Real browsers, and a static host on loopback for them to read from."""

import os
import re
import shutil
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import TOOLS

SITE_TOOLS = TOOLS / "site"
# Chromium would otherwise call its maker's services.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def start_playwright():
    sys.path.insert(0, str(SITE_TOOLS / "python"))
    from playwright.sync_api import sync_playwright

    return sync_playwright()


@contextmanager
def firefox():
    """The distribution's own, driven by WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "there is no Firefox: run `make browser-tools`"
    with start_playwright() as playwright:
        preferences = {
            # Only silent audio plays where there is no sound card.
            "media.default_volume": "0.0",
            # Playwright never hears that a page came back from the history's cache.
            "browser.sessionhistory.max_total_viewers": 0,
        }
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=path,
            firefox_user_prefs=preferences,
        )
        yield browser
        browser.close()


@contextmanager
def chromium():
    """The browser that CHROMIUM names, or one on PATH."""
    names = [os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "there is no Chromium: run `make browser-tools`, or set CHROMIUM"
    with start_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=[*QUIET, "--disable-quic", "--disable-gpu"]
        )
        yield browser
        browser.close()


@contextmanager
def serve(folder, prefix="/", faults=None):
    """Serves `folder` below `prefix` as static hosts do, with byte ranges and its 404 page.

    While `faults` has a file's ending, it is answered with "503" or is "cut off".
    """

    class Host(SimpleHTTPRequestHandler):
        def do_GET(self):
            inside = self.path.startswith(prefix)
            path = Path(self.translate_path("/" + self.path.removeprefix(prefix)))
            path = path / "index.html" if path.is_dir() else path
            found = inside and path.is_file()
            path = path if found else Path(folder, "404.html")
            data = path.read_bytes()
            fault = (faults or {}).get(path.suffix)
            if fault == "503":
                self.send_error(503)
                return
            asked = found and re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
            self.send_response(206 if asked else 200 if found else 404)
            if asked:
                first, last = int(asked[1]), min(int(asked[2] or len(data)), len(data) - 1)
                self.send_header("Content-Range", f"bytes {first}-{last}/{len(data)}")
                data = data[first : last + 1]
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Accept-Ranges", "bytes")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(
                    data[: max(0, 20_000 - (first if asked else 0))] if fault else data
                )

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Host(*args, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}{prefix}"
    finally:
        server.shutdown()
        server.server_close()
