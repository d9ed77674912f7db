"""Merge requests, issues and links on GitLab, against a stand-in."""

import json

import pytest
from fake_github import Reply
from fake_gitlab import TOKEN, FakeGitLab
from harness import Publication, Repo, git
from triage_cases import NOTICE
from triage_scene import ISSUES, LABELS, WITH_LINK

WEB = "https://gitlab.example.org/acme/tools/queue"
WHY = "Each job was synced on its own, so a full spool took a minute to drain."


@pytest.fixture
def gitlab():
    with FakeGitLab() as server:
        yield server


@pytest.fixture
def pub(tmp_path, repo, gitlab):
    repo.git("remote", "add", "origin", "git@gitlab.example.org:acme/tools/queue.git")
    publication = Publication(tmp_path / "publication", repo)
    publication.configure(gitlab.config())
    return publication


def test_each_way_of_merging_finds_its_merge_request(pub, repo, gitlab):
    start = repo.commit("Start the spool\n\nCloses #4")
    repo.git("checkout", "-q", "-b", "topic")
    repo.commit("Batch the syncs")
    repo.git("checkout", "-q", "main")
    note = "Merge branch 'topic' into 'main'\n\nBatch the syncs\n\nSee merge request "
    merge = repo.merge(note + "acme/tools/queue!4", "topic")
    squash = repo.commit("Trim job names (#4)\n\nFollow-up to !4. It was asked for in #9.")
    forward = repo.commit("Drop the second lock")
    titled = repo.commit("Check the job's length (!46)\n\nChangelog: security")
    revert = repo.commit(
        "Revert \"Merge branch 'topic' into 'main'\"\n\nThis reverts merge request !4"
    )
    gitlab.add(4, "Batch the syncs", merge_commit_sha=merge, description=WHY, approved_by=["mel"])
    gitlab.add(5, "Trim job names", squash_commit_sha=squash, labels=["performance"])
    gitlab.add(6, "Drop the second lock", sha=forward)
    gitlab.add(
        7, "Update the stable branch", sha=start, source_branch="main", target_branch="stable"
    )
    gitlab.add(8, "Spool to object storage", state="opened")
    gitlab.add(46, "Check the job's length")

    pub.publish(env=gitlab.env())

    numbers = [pub.commit(sha)[0]["pr"] for sha in (start, merge, squash, forward, titled, revert)]
    assert numbers == [None, 4, 5, 6, 46, None]
    body = pub.commit(merge)[1]
    assert WHY in body and f"[!4]({WEB}/-/merge_requests/4)" in body and "mel" in body
    assert f"[#9]({WEB}/-/issues/9)" in pub.commit(squash)[1]
    assert pub.commit(squash)[0]["kind"] == "performance"
    assert pub.commit(titled)[0]["kind"] == "security"
    assert pub.commit(revert)[0]["reverts"] == [merge]
    page = (pub.site / f"commit/{titled}.html").read_text()
    assert f'<dd><a href="{WEB}/-/merge_requests/46">!46<' in page and "#46" not in page
    assert "Spool to object storage" in (pub.content / "reports/2026-W10.md").read_text()
    assert "[!46]" in pub.run("changelog", "--repo", repo).stdout
    assert "(!46)" in pub.run("explain", titled, "--repo", repo).stdout


def test_requests_are_in_bulk_and_a_fault_is_made_good(pub, repo, gitlab):
    shas = [repo.commit(f"Tune stage {n}" + (f" (!{n})" if n < 3 else "")) for n in range(1, 7)]
    for number, sha in enumerate(shas, 1):
        gitlab.add(number, f"Tune stage {number}", squash_commit_sha=sha)
    for number in range(100, 250):
        gitlab.add(number, "Later work", when="2026-03-03T10:00:00Z")
    gitlab.fail(Reply(429, b"Retry later", {"Retry-After": "3600"}), after=2)
    assert "GitLab's rate limit" in pub.publish(env=gitlab.env()).stderr
    assert pub.commit(shas[5])[0]["lacks"] == ["github"]

    gitlab.recover()
    gitlab.requests.clear()
    pub.publish(env=gitlab.env())
    assert [pub.commit(sha)[0]["pr"] for sha in shas] == [1, 2, 3, 4, 5, 6]
    assert len(gitlab.requests) <= 6
    gitlab.requests.clear()
    pub.publish(env=gitlab.env())
    assert {request.status for request in gitlab.requests} <= {304}


def test_an_old_commit_is_asked_for_by_itself(pub, repo, gitlab):
    sha = repo.commit("Batch the syncs")
    gitlab.add(4, "Batch the syncs", squash_commit_sha=sha, description=WHY)
    for number in range(100, 600):
        gitlab.add(number, "Later work", when="2026-03-09T10:00:00Z")
    assert WHY in pub.run("explain", sha, "--repo", repo, env=gitlab.env()).stdout
    assert len(gitlab.requests) == 3


def test_a_withheld_squash_is_in_no_list(pub, repo, gitlab):
    repo.commit("Start the spool")
    sha = repo.commit("Add the unannounced mode")
    gitlab.add(4, "Add the unannounced mode", squash_commit_sha=sha)
    gitlab.add(5, "Spool to object storage", state="opened")
    gitlab.add(6, "Mend the parser", state="opened", labels=["security"])
    pub.configure(f"[source]\nwithhold = {sha}\n" + gitlab.config())
    days = ("--since", "2026-03-02", "--until", "2026-03-03")
    report = pub.run("report", "--pulls", "--repo", repo, *days, env=gitlab.env()).stdout
    assert "object storage" in report and "unannounced" not in report and "parser" not in report


def test_the_token_goes_only_where_the_user_says(pub, repo, gitlab):
    repo.commit("Batch the syncs (!4)")
    gitlab.add(4, "Batch the syncs", description=WHY)
    others = {"GITHUB_TOKEN": "other-1", "GITEA_TOKEN": "other-2", "GITLAB_TOKEN": TOKEN}
    explain = ("explain", "HEAD", "--repo", repo)
    done = pub.run(*explain, env=others)
    assert WHY in done.stdout and done.stderr.count("GITLAB_TOKEN is not sent") == 1
    assert all("private-token" not in request.headers for request in gitlab.requests)

    gitlab.requests.clear()
    assert "not sent" not in pub.run(*explain, "--api-url", gitlab.api, env=others).stderr
    assert {request.headers["private-token"] for request in gitlab.requests} == {TOKEN}
    assert all("authorization" not in request.headers for request in gitlab.requests)


def test_a_private_project_is_not_deployed_to_public_pages(tmp_path, gitlab):
    git(tmp_path, "init", "-q", "--bare", "-b", "main", "pages.git")
    repo = Repo(tmp_path / "queue", origin=tmp_path / "pages.git")
    repo.commit("Start the spool")
    repo.git("push", "-q", "origin", "main")
    pub = Publication(tmp_path / "news", repo)
    pub.configure(gitlab.config() + f"url = {WEB}\n")
    gitlab.project |= {"visibility": "private", "pages_access_level": "public"}
    assert "is private" in pub.publish("--deploy", env=gitlab.env(), status=1).stderr
    gitlab.project["pages_access_level"] = "private"
    pub.publish("--deploy", env=gitlab.env())
    assert git(tmp_path / "pages.git", "branch", "--list", "gh-pages")


def triage(pub, gitlab, *args, **options):
    gitlab.labels = LABELS
    command = ("triage", "--repo", WEB, "--profile", "pytorch", "--pause", 0, "--format", "json")
    return pub.run(*command, *args, env=gitlab.env(), **options)


def test_triage_applies_every_kind_of_plan_once(pub, gitlab):
    issues = [gitlab.open(title, body) for title, body in ISSUES]
    commanding = gitlab.open("Conv2d fails on my input", WITH_LINK + "/close\r\n")
    secret = gitlab.open(*ISSUES[1], confidential=True)
    triage(pub, gitlab)
    assert gitlab.writes() == []

    triage(pub, gitlab, "--apply")
    assert [(sorted(i.labels), len(i.notes), i.state, i.moved_to) for i in issues] == [
        (["bot-triaged", "module: fft", "release triage", "triaged"], 0, "opened", None),
        (["bot-triaged"], 1, "closed", None),
        (["bot-triaged"], 1, "opened", None),
        (["bot-triaged", "oncall: jit"], 0, "opened", None),
        (["bot-triaged"], 0, "closed", 8),
    ]
    assert NOTICE in commanding.description and commanding.state == "opened"
    assert secret.labels == []
    gitlab.requests.clear()
    triage(pub, gitlab, "--apply")
    assert gitlab.writes() == []


def test_triage_yields_to_people(pub, gitlab):
    question = ISSUES[1]
    spared = [
        gitlab.open(*question, author="mel"),
        gitlab.open(*question, notes=[("mel", "This is a real bug.", False)]),
        gitlab.open(*question, notes=[("mel", "assigned to @mel", True)]),
        gitlab.open(*question, state_events=[("rex", "closed"), ("rex", "reopened")]),
    ]
    guests = gitlab.open(*question, notes=[("gus", "Same here.", False)])
    corrected = gitlab.open(*ISSUES[0], label_events=[("mel", "remove", "module: fft")])
    gitlab.may_move = False
    elsewhere = gitlab.open(*ISSUES[4])
    plans = [json.loads(line) for line in triage(pub, gitlab, "--apply").stdout.splitlines()]
    assert [issue.state for issue in spared] == ["opened"] * 4 and guests.state == "closed"
    assert "module: fft" not in corrected.labels
    assert "triage review" in elsewhere.labels and "insufficient" in str(plans[0])
