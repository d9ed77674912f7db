"""usage: serve.py FOLDER PORT

Previews a site on loopback. Python's own server lacks byte ranges, which seeking in audio needs.
"""

import contextlib
import os
import re
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class RangeHandler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Accept-Ranges", "bytes")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def do_GET(self) -> None:
        path = self.translate_path(self.path)
        wanted = re.fullmatch(r"bytes=(?=-?\d)(\d*)-(\d*)", self.headers.get("Range", ""))
        # A player hangs up whenever it seeks.
        with contextlib.suppress(ConnectionError):
            if wanted and os.path.isfile(path):
                self.send_range(path, *wanted.groups())
            elif os.path.exists(path):
                super().do_GET()
            else:
                self.send_missing()

    def send_missing(self) -> None:
        page = Path(self.directory, "404.html")
        if not page.is_file():
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        # Its links are made for the top of the site, or for the path at which that is hosted.
        text = page.read_text(encoding="utf-8")
        top = re.search(r'href="([^"]*)style\.css"', text)
        if top:
            text = re.sub(f'(href|src)="{re.escape(top[1])}(?![a-z]+:|#)', r'\1="/', text)
        body = text.encode()
        self.send_response(HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def send_range(self, path: str, first: str, last: str) -> None:
        size = os.path.getsize(path)
        start = int(first) if first else max(size - int(last), 0)
        end = min(int(last) + 1, size) if first and last else size
        if start >= end:
            self.send_response(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
            self.send_header("Content-Range", f"bytes */{size}")
            self.end_headers()
            return
        self.send_response(HTTPStatus.PARTIAL_CONTENT)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Range", f"bytes {start}-{end - 1}/{size}")
        self.send_header("Content-Length", str(end - start))
        self.end_headers()
        with open(path, "rb") as file:
            self.connection.sendfile(file, start, end - start)

    def log_message(self, format: str, *args: object) -> None:
        pass


def main(folder: str, port: str) -> None:
    if not os.path.isfile(os.path.join(folder, "index.html")):
        sys.exit(f'{folder} holds no site; run "make publish" first')
    try:
        server = ThreadingHTTPServer(
            ("127.0.0.1", int(port)), partial(RangeHandler, directory=folder)
        )
    except (OSError, ValueError, OverflowError) as error:
        sys.exit(f"cannot listen on port {port}: {error}; choose another with PORT=")
    print(f"Serving {folder} at http://localhost:{server.server_port}/ until Ctrl-C", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
