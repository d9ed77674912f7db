"""A GitLab on loopback, for one project, written from GitLab's API documentation. A path, parameter
or value that the documentation lacks fails the test, where the real one would often ignore it."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from fake_github import FakeServer, Reply

TOKEN = "0123456789abcdef-not-gitlabs"
USERS = {"mel": (1, 40), "gus": (2, 10), "rex": (3, None), "project_7_bot_1f": (4, 30)}
US = "project_7_bot_1f"
PAGING = {"page": None, "per_page": None}
ORDER = {"order_by": ("created_at", "updated_at"), "sort": ("asc", "desc")}


def user(name):
    return {"id": USERS[name][0], "username": name, "name": name.title(), "state": "active"}


@dataclass
class Issue:
    title: str
    description: str
    author: str = "rex"
    labels: list = field(default_factory=list)
    state: str = "opened"
    confidential: bool = False
    moved_to: int | None = None
    notes: list = field(default_factory=list)  # (username, text, whether it is the system's)
    label_events: list = field(default_factory=list)  # (username, action, label)
    state_events: list = field(default_factory=list)  # (username, state)


class FakeGitLab(FakeServer):
    def __init__(self, repo="acme/tools/queue"):
        super().__init__()
        self.repo, self.api = repo, f"{self.address}/api/v4"
        self.project = {"id": 7, "path_with_namespace": repo, "visibility": "public"}
        self.merge_requests, self.approvals, self.issues, self.labels = {}, {}, {}, []
        self.may_move = True
        self.undocumented = []
        self.route("GET", ".*", self._unknown)
        self.route("GET", "/api/graphql", self._approvals)
        self.route("GET", "/api/v4/projects/([^/]+)", lambda _, path: self._project(path))
        states = {"state": ("opened", "closed", "locked", "merged", "all")}
        listed = {"state": ("opened", "closed", "all"), "confidential": ("true", "false")}
        edits = {"description": None, "add_labels": None, "state_event": ("close", "reopen")}
        one = r"issues/(\d+)"
        for method, path, parameters, handler in [
            ("GET", "merge_requests", PAGING | ORDER | states | {"iids[]": None}, self._list),
            ("GET", r"repository/commits/(\w+)/merge_requests", PAGING, self._of_commit),
            ("GET", "labels", PAGING, lambda _: [{"name": name} for name in self.labels]),
            ("GET", "releases", PAGING, self._releases),
            ("GET", r"members/all/(\d+)", {}, self._member),
            ("GET", "issues", PAGING | ORDER | listed, self._open_issues),
            ("GET", one, {}, lambda _, iid: self._shape(int(iid))),
            ("PUT", one, edits, self._edit),
            ("POST", one + "/move", {"to_project_id": None}, self._move),
            ("GET", one + "/notes", PAGING | ORDER, self._notes),
            ("POST", one + "/notes", {"body": None}, self._note),
            ("GET", one + "/resource_label_events", PAGING, self._label_events),
            ("GET", one + "/resource_state_events", PAGING, self._state_events),
        ]:
            whole = f"/api/v4/projects/{quote(repo, safe='')}/{path}"
            self.route(method, whole, self._documented(parameters, handler))

    def __exit__(self, *details):
        super().__exit__(*details)
        assert self.undocumented == []

    def config(self):
        return f"[forge]\napi_url = {self.api}\n"

    def env(self):
        return {"GITLAB_TOKEN": TOKEN, "CI_API_V4_URL": self.api}

    def writes(self):
        return [request for request in self.requests if request.method != "GET"]

    def add(self, iid, title, when="2026-03-02T10:00:00.250Z", approved_by=(), **fields):
        self.approvals[iid] = approved_by
        self.merge_requests[iid] = {
            "id": 9000 + iid,
            "iid": iid,
            "title": title,
            "description": None,
            "state": "merged",
            "draft": False,
            "author": user("rex"),
            "labels": [],
            "created_at": "2026-03-01T09:00:00.000+01:00",
            "updated_at": when,
            "merged_at": None if "state" in fields else when,
            "closed_at": None,
            "source_branch": f"topic-{iid}",
            "target_branch": "main",
            "source_project_id": 7,
            "target_project_id": 7,
            "sha": f"{iid:040}",
            "merge_commit_sha": None,
            "squash_commit_sha": None,
            **fields,
        }

    def open(self, title, description, **fields):
        self.issues[len(self.issues) + 1] = issue = Issue(title, description, **fields)
        return issue

    def _unknown(self, request):
        self.undocumented.append(request.path)
        return Reply(404, {"error": "404 Not Found"})

    def _documented(self, parameters, handler):
        def checked(request, *groups):
            given = request.query | (request.json if request.body else {})
            for name, value in given.items():
                if name not in parameters or value not in (parameters[name] or [value]):
                    self.undocumented.append((request.path, name, value))
            is_open = request.method == "GET" and not re.search("/notes|/members", request.path)
            if request.headers.get("private-token", TOKEN if is_open else None) != TOKEN:
                return Reply(401, {"message": "401 Unauthorized"})
            answer = handler(request, *groups)
            return self._page(request, answer) if isinstance(answer, list) else answer

        return checked

    def _page(self, request, items):
        """As behind a proxy, the Link header has an address that is not the one asked."""
        size = min(int(request.query.get("per_page", 20)), 100)
        number = int(request.query.get("page", 1))
        headers = {"X-Next-Page": ""}
        if number * size < len(items):
            query = urlencode({**request.query, "page": number + 1})
            headers = {"X-Next-Page": str(number + 1), "Link": f'</inner?{query}>; rel="next"'}
        return Reply(200, items[(number - 1) * size : number * size], headers)

    def _project(self, path):
        return self.project if path == self.repo else {"id": 8, "path_with_namespace": path}

    def _list(self, request):
        iids = [int(value) for name, value in request.parameters if name == "iids[]"]
        found = [
            item
            for item in self.merge_requests.values()
            if request.query.get("state", "all") in ("all", item["state"])
            and item["iid"] in (iids or [item["iid"]])
        ]
        key = request.query.get("order_by", "created_at")
        return sorted(found, key=lambda item: item[key], reverse=request.query.get("sort") != "asc")

    def _of_commit(self, _, sha):
        return [item for item in self.merge_requests.values() if sha in item.values()]

    def _approvals(self, request):
        path, iids = re.fullmatch(
            r'\{ project\(fullPath: "(.*)"\) \{ mergeRequests\(iids: \[(.*)\]\) '
            r"\{ nodes \{ iid approvedBy \{ nodes \{ username \} \} \} \} \} \}",
            request.query["query"],
        ).groups()
        nodes = [
            {"iid": iid, "approvedBy": {"nodes": [{"username": name} for name in names]}}
            for iid in re.findall(r'"(\d+)"', iids)[:100]
            for names in [self.approvals[int(iid)]]
        ]
        return {
            "data": {"project": {"mergeRequests": {"nodes": nodes}} if path == self.repo else None}
        }

    def _releases(self, _):
        coming = {"tag_name": "v2.11.0", "upcoming_release": True}
        return [coming, {"tag_name": "v2.10.0", "upcoming_release": False}]

    def _member(self, _, number):
        level = dict(USERS.values())[int(number)]
        return {"access_level": level} if level else Reply(404, {"message": "404 Not found"})

    def _shape(self, iid):
        issue = self.issues[iid]
        shown = ("title", "description", "labels", "state", "confidential")
        fixed = {"id": 5000 + iid, "iid": iid, "assignees": [], "milestone": None}
        return {key: getattr(issue, key) for key in shown} | fixed | {"author": user(issue.author)}

    def _open_issues(self, request):
        return [
            self._shape(iid)
            for iid, issue in reversed(self.issues.items())
            if request.query.get("state", "all") in ("all", issue.state)
            and request.query.get("confidential") in (None, str(issue.confidential).lower())
        ]

    def _edit(self, request, iid):
        issue, body = self.issues[int(iid)], request.json
        issue.description = body.get("description", issue.description)
        for name in filter(None, body.get("add_labels", "").split(",")):
            issue.labels.append(name)
            issue.label_events.append((US, "add", name))
        quick_action = re.search(r"(?m)^/close\s*$", body.get("description", ""))
        if body.get("state_event") == "close" or quick_action:
            issue.state = "closed"
            issue.state_events.append((US, "closed"))
        return self._shape(int(iid))

    def _move(self, request, iid):
        if not self.may_move:
            return Reply(400, {"message": "Cannot move issue due to insufficient permissions!"})
        issue = self.issues[int(iid)]
        issue.moved_to, issue.state = request.json["to_project_id"], "closed"
        return Reply(201, self._shape(int(iid)))

    def _notes(self, _, iid):
        notes = self.issues[int(iid)].notes
        return [{"author": user(by), "body": text, "system": system} for by, text, system in notes]

    def _note(self, request, iid):
        self.issues[int(iid)].notes.append((US, request.json["body"], False))
        return Reply(201, self._notes(request, iid)[-1])

    def _label_events(self, _, iid):
        return [
            {"user": user(by), "action": action, "label": {"name": name}}
            for by, action, name in self.issues[int(iid)].label_events
        ]

    def _state_events(self, _, iid):
        events = self.issues[int(iid)].state_events
        return [{"user": user(by), "state": state} for by, state in events]
