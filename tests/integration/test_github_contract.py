"""The client and the fake GitHub, held to GitHub's own descriptions of its APIs."""

import json

from facts import facts
from fake_github import FakeGitHub, Request
from github_contract import ask, behind_prism, graphql_faults

PULLS = "/repos/{owner}/{repo}/pulls"


def test_pull_keeps_to_both_apis(repo, pub):
    numbered, bare = repo.commit("Combine fsync calls (#7)"), repo.commit("Fix a leak")
    merged = "2026-03-02T10:00:00Z"
    with FakeGitHub() as github, behind_prism(github, [PULLS]):
        github.add_pull(7, "Combine", labels=["perf"], issues=[(3, "Slow")], merged=merged)
        github.add_pull(8, "Leak", author=None, merged=merged, merge_sha=bare)
        for number in range(100, 220):
            github.add_pull(number, "Open", created="2026-03-03T00:00:00Z", draft=True)
        pub.configure(github.config())
        for options, env in (([], {}), (["--rewrite"], github.env())):
            said = pub.publish(*options, env=env).stderr
            assert "GitHub" not in said.replace("Asking GitHub", "")
            assert [facts(pub, sha).pull["number"] for sha in (numbered, bare)] == [7, 8]
        assert [r.status for r in github.requests if r.method == "GET"] == [200, 200, 304, 304]
        assert graphql_faults(github.requests) == []


def test_prism_catches_what_it_should():
    paths = ["/repos/{owner}/{repo}/issues/{issue_number}", "/repos/{owner}/{repo}/labels", PULLS]
    with FakeGitHub() as github, behind_prism(github, paths, expect_violations=True) as prism:
        github.route("GET", "labels", lambda _: [{"id": "bad"}])
        github.route("GET", "pulls", lambda _: [{"number": 1}])
        assert ask(prism, "PATCH", "/repos/acme/queue/issues/1", {"state_reason": "wontfix"}) == 422
        assert ask(prism, "GET", "/repos/acme/queue/labels") == 500
        assert ask(prism, "GET", "/repos/acme/queue/pulls") == 500


def test_schema_catches_what_it_should():
    body = {"query": "query($n: String!) { user(login: $n) { logon } }", "variables": {"n": 1}}
    faults = graphql_faults([Request("POST", "/graphql", [], {}, json.dumps(body).encode())])
    assert len(faults) == 2 and "logon" in faults[0]
