"""Holds the client and the fake GitHub to GitHub's published descriptions of its APIs.

with FakeGitHub() as github, behind_prism(github, ["/repos/{owner}/{repo}/pulls"]):
    ...  # github.config() now leads through Prism; a violation fails the block
    assert graphql_faults(github.requests) == []
"""

import json
import os
import re
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

MODULES = Path(os.environ.get("TRUNKCAST_TOOLS", "build/tools")).resolve() / "github/node_modules"


def allow_null(node):
    """Prism accepts anything for a schema that is `nullable` without a `type`."""
    if isinstance(node, list):
        return [allow_null(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: allow_null(value) for key, value in node.items()}
    if node.get("nullable") is True and "type" not in node:
        del node["nullable"]
        return {"anyOf": [node, {"type": "null"}]}
    return node


def cut_description(paths):
    """These paths and what they refer to: Prism takes minutes to load the whole."""
    whole = json.loads((MODULES / "@octokit/openapi/generated/api.github.com.json").read_bytes())
    cut = {key: whole[key] for key in ("openapi", "info")}
    cut |= {"paths": {path: whole["paths"][path] for path in paths}, "components": {}}
    unread = [cut["paths"]]
    while unread:
        for kind, name in re.findall(r'"#/components/([^/"]+)/([^/"]+)', json.dumps(unread.pop())):
            if name not in cut["components"].setdefault(kind, {}):
                cut["components"][kind][name] = whole["components"][kind][name]
                unread.append(whole["components"][kind][name])
    return allow_null(cut)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(text, log, prism):
    """The log before `text`, once that is in it."""
    deadline = time.monotonic() + 300
    while text not in log.read_text():
        assert prism.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return log.read_text().partition(text)[0]


def ask(address, method, path, body=None):
    """The status of one request."""
    with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        headers = {"User-Agent": "tests", "Content-Type": "application/json"}
        connection.request(method, path, body and json.dumps(body), headers)
        return connection.getresponse().status


@contextmanager
def behind_prism(github, paths, expect_violations=False):
    """Puts Prism in front of the REST API of `github`, a running FakeGitHub. It answers 422 to a
    bad request, 404 to a path that is not among `paths`, and 500 for a bad reply."""
    with tempfile.TemporaryDirectory() as folder:
        description, log = Path(folder, "github.json"), Path(folder, "prism.log")
        description.write_text(json.dumps(cut_description(paths)))
        port = free_port()
        command = [MODULES / ".bin/prism", "proxy", "--errors", "-h", "127.0.0.1", "-p", str(port)]
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        with log.open("w") as output:
            prism = subprocess.Popen(
                [*command, description, github.address], stdout=output, stderr=output, env=env
            )
        try:
            wait_for("is listening", log, prism)
            github.url = f"http://127.0.0.1:{port}"
            yield github.url
            # Prism logs late, so one more request marks the end.
            ask(github.url, "GET", "/end-of-test")
            said = wait_for("/end-of-test", log, prism)
        except AssertionError as failure:
            failure.add_note(log.read_text())
            raise
        finally:
            github.url = github.address
            prism.terminate()
            prism.wait()
        assert bool(re.search(r"\berror  ", said)) == expect_violations, said


def graphql_faults(requests):
    """What GitHub's schema has against the GraphQL documents and variables among `requests`."""
    bodies = [request.json for request in requests if request.path == "/graphql"]
    assert bodies, "no GraphQL request was sent"
    result = subprocess.run(
        ["node", Path(__file__).with_name("validate_graphql.js"), MODULES],
        input=json.dumps(bodies),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(result.stdout)
