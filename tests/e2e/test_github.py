"""Pull requests from a fake GitHub."""

import re
from datetime import timedelta

import pytest
from facts import days, facts, files_holding, import_commits, pull, query
from fake_github import HANG_UP, STALL, TOKEN, FakeGitHub, Reply, rate_limit
from harness import START, moment

MERGED = "2026-03-02T10:00:00Z"
either_way = pytest.mark.parametrize("env", ["token", "anonymous"], indirect=True)


@pytest.fixture
def env(request, github):
    return github.env() if request.param == "token" else {}


@pytest.fixture
def github(pub):
    with FakeGitHub() as fake:
        pub.configure(fake.config())
        yield fake


def land(repo, github, count):
    numbers = range(1, count + 1)
    commits = [(f"Add part (#{n})", moment(START) + timedelta(minutes=n), {}) for n in numbers]
    shas = import_commits(repo, commits)
    for number, sha in zip(numbers, shas, strict=True):
        github.add_pull(number, "Add part", merged=MERGED, merge_sha=sha)
    return shas


def lacking(pub):
    return len(query(pub, "SELECT * FROM trunk WHERE lacks_forge"))


@either_way
def test_pull_requests_become_facts(repo, pub, github, env):
    squashed = repo.commit("Combine fsync calls (#7)")
    rebased = repo.commit("Fix a leak")
    by_bot = repo.commit("Cache it\n\nPull Request resolved: https://github.com/acme/queue/pull/9")
    of_an_issue = repo.commit("Fix a typo\n\nCloses #3")
    from_upstream = repo.commit("Upstream's parser (#10)")
    issues = [(3, "Slow disk"), (4, "Private", "acme/secret")]
    body = f"Why:\r\n\x1b[1mspeed\x00\ud800, says bo@example.org {TOKEN if env else ''}"
    github.add_pull(7, "Combine", body=body, labels=["perf"], issues=issues, merged=MERGED)
    github.pulls[7]["reviews"] = [("mel", "APPROVED"), ("rex", "CHANGES_REQUESTED")]
    github.add_pull(8, "Leak", author=None, merged=MERGED, merge_sha=rebased)
    github.add_pull(9, "Cache it", closed=MERGED)
    github.add_pull(10, "Redraw the logo", merged=MERGED, merge_sha="f" * 40)
    assert "warning" not in pull(pub, env=env)
    found = facts(pub, squashed).pull
    assert (found["author"], found["labels"]) == ("ada", ["perf"])
    assert found["body"].startswith("Why:\nspeed\ufffd\ufffd, says ")
    assert found["approvers"] == (["mel"] if env else [])
    assert found["issues"] == ([{"number": 3, "title": "Slow disk"}] if env else [])
    assert [facts(pub, sha).pull["number"] for sha in (rebased, by_bot)] == [8, 9]
    assert facts(pub, of_an_issue).pull is facts(pub, from_upstream).pull is None
    assert lacking(pub) == 0
    assert files_holding(pub.path, "bo@example.org") == files_holding(pub.path, TOKEN) == []


@pytest.mark.parametrize(("env", "requests"), [("token", 16), ("anonymous", 6)], indirect=["env"])
def test_week_of_500_pull_requests(repo, pub, github, env, requests):
    for number in range(1000, 1400):
        github.add_pull(number, "Long ago", created="2025-01-01T00:00:00Z")
    shas = land(repo, github, 500)
    pull(pub, env=env)
    assert len(github.requests) == requests and not any(r.writes for r in github.requests)
    assert [facts(pub, shas[i]).pull["number"] for i in (0, 499)] == [1, 500] and not lacking(pub)
    github.requests.clear()
    pull(pub, env=env)
    assert {request.status for request in github.requests} == {304}


def test_when_github_is_used(repo, pub, github):
    land(repo, github, 1)
    pub.configure(github.config(with_repo=False))
    repo.git("remote", "add", "origin", "https://forge.example/acme/queue")
    pull(pub, env=github.env())
    repo.git("remote", "set-url", "origin", "git@github.com:acme/queue.git")
    pull(pub)
    assert (github.requests, lacking(pub)) == ([], 0)
    pull(pub, "--offline", env=github.env())
    assert (github.requests, lacking(pub)) == ([], 1)
    pull(pub, env={"GH_TOKEN": TOKEN + "\n", "GITHUB_API_URL": github.url})
    assert github.requests[0].headers["authorization"] == f"Bearer {TOKEN}" and not lacking(pub)


FAILURES = {
    "rate limit": rate_limit(),
    "401": Reply(401, {"message": f"Bad credentials {TOKEN}"}),
    "502": Reply(502, b"<html>"),
    "not JSON": Reply(200, b'{"data": '),
    "GitHub": Reply(200, {"data": {"repository": {"nameWithOwner": "acme/queue"}}}),
    "no answer": HANG_UP,
}


@pytest.mark.parametrize("cause", FAILURES)
@either_way
def test_failure_on_the_second_request(repo, pub, github, env, cause):
    land(repo, github, 120)
    github.fail(FAILURES[cause], after=1)
    said = pull(pub, env=env)
    assert said.count("warning") == 1 and cause in said and not (env and TOKEN in said)
    assert (len(days(pub)), lacking(pub)) == (120, 70 if env else 20)
    assert query(pub, "SELECT * FROM pages WHERE key LIKE 'active%'") == []
    github.recover()
    assert "warning" not in pull(pub, env=env) and lacking(pub) == 0


@pytest.mark.parametrize(
    "make_reply",
    [
        lambda: STALL,
        lambda: Reply(200, b" " * (33 << 20)),
        lambda: Reply(200, {"errors": [{"type": "RATE_LIMITED", "message": "slow down"}]}),
        lambda: Reply(200, {"data": {"repository": None}, "errors": [{"type": "NOT_FOUND"}]}),
        lambda: Reply(307, None, {"Location": "/graphql"}),
    ],
    ids=["slow", "huge", "limited", "unknown", "loop"],
)
def test_other_bad_replies(repo, pub, github, make_reply):
    land(repo, github, 1)
    pub.configure(github.config() + "timeout = 1\n")
    github.fail(make_reply())
    assert pull(pub, env=github.env()).count("warning") == 1 and lacking(pub) == 1


@pytest.mark.parametrize("header", ["Location", "Link"])
def test_token_goes_to_no_other_origin(repo, pub, github, header):
    land(repo, github, 1)
    with FakeGitHub() as other:
        moved = Reply(301, None, {"Location": other.url})
        paged = Reply(200, [], {"Link": f'<{other.url}/next>; rel="next"'})
        github.fail(moved if header == "Location" else paged, path="pulls")
        assert "another host" in pull(pub, env=github.env())
        assert other.requests == []


def test_renamed_repository_is_followed(repo, pub, github):
    (sha,) = land(repo, github, 1)
    pub.configure(github.config().replace("acme/queue", "acme/old"))
    moved = Reply(301, None, {"Location": f"{github.url}/repos/acme/queue/pulls"})
    github.route("GET", "/repos/acme/old/pulls", lambda _: moved)
    pull(pub)
    assert facts(pub, sha).pull["number"] == 1


def test_withheld_pull_request_is_neither_asked_for_nor_kept(repo, pub, github):
    _, quiet = land(repo, github, 2)
    github.pulls[2]["title"] = "Fix the overflow"
    pub.configure(github.config() + f"[source]\nwithhold = {quiet}\n")
    pull(pub, env=github.env())
    assert b"number: 1" in github.requests[0].body and b"number: 2" not in github.requests[0].body
    assert files_holding(pub.path, "overflow") == []


def test_page_gains_its_pull_request_and_never_loses_it(repo, pub, github):
    sha = repo.commit("Combine fsync calls (#7)")
    reason = "The journal writer called fsync once per record, so small jobs stalled the queue."
    github.add_pull(7, "Combine fsync calls", body=reason, merged=MERGED, merge_sha=sha)
    pub.publish("--offline")
    assert "github" in pub.commit(sha)[0]["lacks"]
    pub.publish(env=github.env())
    page = pub.commit_path(sha).read_text()
    assert "once per record" in page

    github.requests.clear()
    for options in ([], ["--offline", "--rewrite"]):
        (pub.cache / "facts.sqlite").unlink()
        pub.publish(*options, env=github.env())
        assert pub.commit_path(sha).read_text() == page
    assert [request for request in github.requests if request.path == "/graphql"] == []


@either_way
def test_a_passing_fault_costs_nothing(repo, pub, github, env):
    land(repo, github, 3)
    github.fail(FAILURES["502"], times=1)
    assert "warning" not in pull(pub, env=env) and lacking(pub) == 0


@pytest.mark.parametrize("fault", ["a bad node", "a bad query", "a slow query"])
def test_a_batch_is_split_and_its_good_nodes_are_kept(repo, pub, github, fault):
    shas = land(repo, github, 60)

    def answer(document, variables):
        reply = github._query_pulls(document, variables)
        bad = re.search(r"(\w+): issueOrPullRequest\(number: 60\)", document)
        if fault == "a bad node" and bad:
            reply["data"]["repository"][bad[1]] = None
            reply["errors"] = [{"message": "Something went wrong", "path": ["repository", bad[1]]}]
        if fault == "a bad query" and bad:
            return {"data": None, "errors": [{"message": "Something went wrong"}]}
        return Reply(504) if fault == "a slow query" and document.count("\n") > 30 else reply

    github.graphql("fragment fields", answer)
    pull(pub, env=github.env())
    assert lacking(pub) == (fault != "a slow query")
    assert [facts(pub, sha).pull["number"] for sha in (shas[0], shas[58])] == [1, 59]


@pytest.mark.parametrize("key", ["api_url", "graphql_url"])
def test_a_file_cannot_send_the_token_to_its_own_host(repo, pub, github, key):
    land(repo, github, 1)
    with FakeGitHub() as theirs:
        pub.configure(f"[github]\nrepo = acme/queue\n{key} = {theirs.url}\n")
        said = pub.run("changelog", "--repo", repo, env=github.env()).stderr
        assert "--api-url" in said and theirs.url in said
        assert not any("authorization" in r.headers for r in theirs.requests + github.requests)

        pub.run("changelog", "--repo", repo, "--api-url", theirs.url, env={"GH_TOKEN": TOKEN})
        assert TOKEN in theirs.requests[-1].headers["authorization"]


def test_a_file_alone_gets_the_models_key_only_from_one_who_publishes_with_it(repo, pub, github):
    repo.commit("Combine fsync calls\n\n" + "The writer called fsync once for every record. " * 4)
    pub.configure(f"[source]\nrepo = {repo}\n[model]\nurl = {github.url}\nname = small\n")

    def gets_key(*command, **env):
        github.requests.clear()
        pub.run(*command, env={"TRUNKCAST_MODEL_KEY": "key"} | env)
        return "authorization" in github.requests[0].headers

    assert not gets_key("explain", "HEAD")
    assert gets_key("explain", "HEAD", TRUNKCAST_MODEL_URL=github.url)
    assert not gets_key("publish", "--no-audio", TRUNKCAST_MODEL_URL="https://example.org")
    assert gets_key("publish", "--no-audio")


def test_open_work_on_a_weakness_is_never_listed(repo, pub, github):
    land(repo, github, 1)
    now = {"created": "2026-03-03T00:00:00Z"}
    github.add_pull(20, "Bound the marmalade", labels=["Embargoed"], **now)
    github.add_pull(21, "Check the marmalade", labels=["type: security"], **now)
    github.add_pull(22, "[SECURITY] Free the marmalade", **now)
    github.add_pull(23, "Redraw the logo", **now)
    pub.publish(now="2026-03-04", env=github.env())
    printed = pub.run("report", "2026-W10", "--pulls", env=github.env()).stdout
    assert "Redraw the logo" in printed and "marmalade" not in printed
    assert files_holding(pub.site, "Redraw the logo") and not files_holding(pub.path, "marmalade")
