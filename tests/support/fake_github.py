"""A GitHub on loopback, for one repository. It serves pull requests; other files add routes.

    with FakeGitHub() as github:
        github.add_pull(7, "Combine fsync calls", body="...")
        github.route("GET", r"issues/(\\d+)", lambda request, number: {"number": int(number)})
        github.fail(Reply(403, {"message": "no"}), path="pulls", after=1)
        ...  # run trunkcast with github.config() in trunkcast.ini, then read github.requests

A handler gets the Request and the pattern's groups, and returns a Reply or a JSON value. A pattern
is below the repository, or below the root if it starts with "/". Replies have the shapes of
GitHub's OpenAPI description, which tests/integration/ checks.
"""

import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from github_shapes import pull_node, pull_request, repository

TOKEN = "0123456789abcdef-not-a-real-token"


@dataclass
class Request:
    method: str
    path: str
    parameters: list  # of the query, as pairs
    headers: dict  # names in lower case
    body: bytes
    status: int = 0  # of the reply

    @property
    def query(self):
        return dict(self.parameters)

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def writes(self):
        if self.path == "/graphql":
            return self.json["query"].lstrip().startswith("mutation")
        return self.method != "GET"


@dataclass
class Reply:
    status: int = 200
    body: object = None  # bytes are sent as they are, and None as nothing
    headers: dict = field(default_factory=dict)


HANG_UP = Reply(0)  # closes the connection without an answer
STALL = Reply(-1)  # answers nothing until the server stops


def rate_limit(retry_after=3600):
    return Reply(403, {"message": "API rate limit exceeded"}, {"Retry-After": str(retry_after)})


@dataclass
class Failure:
    reply: Reply
    method: str
    path: str
    after: int
    times: float
    applied: bool


class FakeServer:
    """Routes, a log of requests, and failures to order."""

    def __init__(self):
        self.requests = []
        self._routes, self._failures = [], []
        self._stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler_class())
        self.address = f"http://127.0.0.1:{self._server.server_port}"

    def route(self, method, pattern, handler):
        """A later route wins over an earlier one."""
        self._routes.insert(0, (method, re.compile(pattern), handler))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, reply, method="", path="", after=0, times=float("inf"), applied=False):
        """Answers with `reply` once `after` matching requests have passed. With `applied` the
        request takes effect first, as when the answer to a write is lost."""
        self._failures.append(Failure(reply, method, path, after, times, applied))

    def recover(self):
        self._failures.clear()

    def _dispatch(self, request):
        for method, pattern, handler in self._routes:
            match = pattern.fullmatch(request.path)
            if match and method == request.method:
                reply = handler(request, *(unquote(group) for group in match.groups()))
                return reply if isinstance(reply, Reply) else Reply(200, reply)
        return Reply(404, {"message": "Not Found"})

    def _answer(self, request):
        self.requests.append(request)
        if "user-agent" not in request.headers:
            return Reply(403, {"message": "Requests need a User-Agent header."})
        for failure in self._failures:
            if failure.method not in ("", request.method) or failure.times <= 0:
                continue
            if re.search(failure.path, request.path):
                failure.after -= 1
                if failure.after < 0:
                    failure.times -= 1
                    if failure.applied:
                        self._dispatch(request)
                    return failure.reply
        return self._dispatch(request)

    def _handler_class(self):
        server = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def serve(self):
                url = urlsplit(self.path)
                headers = {name.lower(): value for name, value in self.headers.items()}
                body = self.rfile.read(int(headers.get("content-length", 0)))
                request = Request(self.command, url.path, parse_qsl(url.query), headers, body)
                reply = server._answer(request)
                if reply is STALL:
                    server._stopping.wait()
                self.close_connection = reply.status <= 0
                if reply.status > 0:
                    self.send(request, reply)

            def send(self, request, reply):
                body, headers, request.status = reply.body, dict(reply.headers), reply.status
                if not isinstance(body, bytes):
                    body = b"" if body is None else json.dumps(body).encode()
                if request.method == "GET" and reply.status == 200:
                    headers["ETag"] = f'W/"{hashlib.sha256(body).hexdigest()}"'
                    if request.headers.get("if-none-match") == headers["ETag"]:
                        request.status, body = 304, b""
                self.send_response(request.status)
                if body:
                    headers["Content-Type"] = "application/json; charset=utf-8"
                for name, value in {**headers, "Content-Length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                try:
                    self.wfile.write(body)
                except ConnectionError:  # the client gave up on a huge reply
                    self.close_connection = True

            do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = serve

            def log_message(self, *_):
                pass

        return Handler


class FakeGitHub(FakeServer):
    def __init__(self, repo="acme/queue"):
        super().__init__()
        self.repo = repo
        self.pulls, self._operations = {}, []
        self.url = self.address  # what clients are told; a proxy puts its own here
        self.route("GET", "", lambda _: repository(self.repo))
        self.route("GET", "pulls", self._list_pulls)
        self.route("POST", "/graphql", self._graphql)
        self.graphql(r"fragment fields on PullRequest", self._query_pulls)

    def config(self, with_repo=True):
        """The [github] section that leads here. GraphQL never goes through a proxy."""
        repo = f"repo = {self.repo}\n" if with_repo else ""
        return f"[github]\n{repo}api_url = {self.url}\ngraphql_url = {self.address}/graphql\n"

    def env(self):
        """The token, and the variables that let it come here."""
        named = {"GITHUB_API_URL": self.url, "GITHUB_GRAPHQL_URL": f"{self.address}/graphql"}
        return {"GITHUB_TOKEN": TOKEN} | named

    def route(self, method, pattern, handler):
        whole = pattern if pattern.startswith("/") else f"/repos/{self.repo}/{pattern}".rstrip("/")
        super().route(method, whole, handler)

    def graphql(self, pattern, handler):
        """Documents that match get handler(document, variables), which returns the whole reply."""
        self._operations.insert(0, (re.compile(pattern), handler))

    def page(self, request, items):
        """One page of `items`, with its Link header."""
        size = min(int(request.query.get("per_page", 30)), 100)
        number = int(request.query.get("page", 1))
        headers = {}
        if number * size < len(items):
            query = urlencode({**request.query, "page": number + 1})
            headers["Link"] = f'<{self.url}{request.path}?{query}>; rel="next"'
        return Reply(200, items[(number - 1) * size : number * size], headers)

    def add_pull(self, number, title, **fields):
        """Times are ISO text. `commits` are those that GitHub associates with it, and `issues`
        are (number, title) or (number, title, repository). `reviews` are (login, state)."""
        created = fields.get("created", "2026-03-01T09:00:00Z")
        self.pulls[number] = {
            "number": number,
            "title": title,
            "body": None,
            "author": "ada",
            "labels": [],
            "issues": [],
            "commits": [],
            "reviews": [],
            "draft": False,
            "created": created,
            "updated": fields.get("merged") or fields.get("closed") or created,
            "closed": fields.get("merged"),
            "merged": None,
            "merge_sha": None,
            **fields,
        }

    def _list_pulls(self, request):
        pulls = sorted(self.pulls.values(), key=lambda p: (p["updated"], p["number"]), reverse=True)
        reply = self.page(request, pulls)
        reply.body = [pull_request(self.repo, pull) for pull in reply.body]
        return reply

    def _graphql(self, request):
        if "authorization" not in request.headers:
            return Reply(401, {"message": "This endpoint requires you to be authenticated."})
        document, variables = request.json["query"], request.json.get("variables", {})
        for pattern, handler in self._operations:
            if pattern.search(document):
                return handler(document, variables)
        return {"errors": [{"message": "the fake does not know this document"}]}

    def _query_pulls(self, document, variables):
        absent = {"type": "NOT_FOUND", "message": "Could not resolve to a node."}
        if f"{variables['owner']}/{variables['name']}" != self.repo:
            return {"data": {"repository": None}, "errors": [absent]}
        found = {"nameWithOwner": self.repo}
        for alias, number in re.findall(r"(\w+): issueOrPullRequest\(number: (\d+)\)", document):
            pull = self.pulls.get(int(number))
            found[alias] = pull and pull_node(self.repo, pull)
        for alias, sha in re.findall(r'(\w+): object\(oid: "(\w+)"\)', document):
            pulls = [p for p in self.pulls.values() if sha in (p["merge_sha"], *p["commits"])]
            home = {"repository": {"nameWithOwner": self.repo}}
            nodes = [pull_node(self.repo, pull) | home for pull in pulls]
            found[alias] = {"associatedPullRequests": {"nodes": nodes}}
        errors = [absent for answer in found.values() if answer is None]
        return {"data": {"repository": found}} | ({"errors": errors} if errors else {})
