"""A real Gitea on loopback, with a folder and a database of its own."""

import base64
import json
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

PASSWORD = "only-for-this-test"
SETTINGS = """\
RUN_MODE = prod
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
; Small pages, so that a few items need several.
MAX_RESPONSE_ITEMS = 3
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = error
"""

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, method="GET", body=None, headers=None):
    """The status and bytes of the reply, and the address that it came from."""
    request = urllib.request.Request(url, body, headers or {}, method=method)
    try:
        with _direct.open(request, timeout=120) as reply:
            return reply.status, reply.read(), reply.url
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read(), url


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


class Gitea:
    """`mel` is its administrator."""

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="gitea-"))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        settings = self._folder / "app.ini"
        settings.write_text(SETTINGS.format(folder=self._folder, port=port))
        # Gitea will not run as root, and another user may be unable to reach the tools.
        program = shutil.copy(Path(os.environ["TRUNKCAST_TOOLS"], "gitea/bin/gitea"), self._folder)
        user = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        for path in (self._folder, settings):
            os.chown(path, user.pw_uid, -1)
        options = {
            "user": user.pw_uid,
            "cwd": self._folder,
            "env": {"PATH": os.defpath, "HOME": self._folder, "USER": user.pw_name},
            "stdout": subprocess.DEVNULL,
        }
        command = [program, "--config", settings]
        admin = ["--username=mel", f"--password={PASSWORD}", "--email=mel@example.org", "--admin"]
        subprocess.run([*command, "migrate"], check=True, **options)
        subprocess.run([*command, "admin", "user", "create", *admin], check=True, **options)
        self._server = subprocess.Popen([*command, "web"], **options)
        wait_for(self._is_up)
        return self

    def __exit__(self, *_):
        self._server.kill()
        self._server.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _is_up(self):
        assert self._server.poll() is None
        try:
            return fetch(f"{self.url}/api/healthz")[0] == 200
        except OSError:
            return False

    def ask(self, method, path, user="mel", **body):
        """The status and JSON of an API call."""
        login = base64.b64encode(f"{user}:{PASSWORD}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        data = None if method == "GET" else json.dumps(body).encode()
        status, reply, _ = fetch(f"{self.url}/api/v1/{path}", method, data, headers)
        return status, json.loads(reply or "null")

    def call(self, method, path, user="mel", **body):
        status, reply = self.ask(method, path, user, **body)
        assert status < 300, reply
        return reply

    def add_user(self, name):
        account = {"username": name, "password": PASSWORD, "email": f"{name}@example.org"}
        self.call("POST", "admin/users", must_change_password=False, **account)

    def token(self, user, *scopes):
        name = " ".join(scopes)
        return self.call("POST", f"users/{user}/tokens", user, name=name, scopes=scopes)["sha1"]
