"""Against a real Gitea: pull requests merged in each of its ways, links, triage, and the job for
GitLab CI, for which it serves as a git host that wants a token."""

import base64
import json
import os
import re
import subprocess
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path

import pytest
import yaml
from gitea import PASSWORD, Gitea, fetch, wait_for
from harness import TRUNKCAST, Publication, Repo, git, snapshot
from triage_cases import NOTICE
from triage_scene import ISSUES, LABELS

STYLES = ["merge", "squash", "rebase", "rebase-merge", "fast-forward-only"]


@pytest.fixture(scope="module")
def gitea():
    with Gitea() as server:
        server.add_user("ada")
        server.add_user("rex")
        server.call("POST", "orgs", username="acme")
        yield server


def create(gitea, name, **fields):
    gitea.call("POST", "orgs/acme/repos", name=name, default_branch="main", **fields)
    gitea.call("PUT", f"repos/acme/{name}/collaborators/ada", permission="write")
    return f"repos/acme/{name}"


def publication(folder, repo=None):
    """Gitea dates things by the clock, so "now" is tomorrow."""
    pub = Publication(folder, repo)
    pub.now = datetime.now(UTC) + timedelta(days=1)
    return pub


def land(gitea, api, style, label):
    """A pull request that `mel` approves, unless it is rebased, and merges."""
    source = base64.b64encode(f"int {style.replace('-', '_')};\n".encode()).decode()
    title = f"Teach the spool the {style} way"
    path = f"{api}/contents/src/{style}.c"
    gitea.call("POST", path, "ada", content=source, new_branch=style, message=title)
    body = f"Jobs were lost whenever the {style} path ran during a restart."
    fields = {"head": style, "base": "main", "title": title, "body": body, "labels": [label]}
    number = gitea.call("POST", f"{api}/pulls", "ada", **fields)["number"]
    if style != "rebase":
        gitea.call("POST", f"{api}/pulls/{number}/reviews", event="APPROVED")
    wait_for(lambda: gitea.ask("POST", f"{api}/pulls/{number}/merge", Do=style)[0] == 200)
    return number, gitea.call("GET", f"{api}/pulls/{number}")["merge_commit_sha"], body


def test_each_way_of_merging_is_told_and_every_link_leads_somewhere(gitea, tmp_path):
    api = create(gitea, "queue", auto_init=True)
    gitea.call("PATCH", api, has_pull_requests=True, allow_fast_forward_only_merge=True)
    label = gitea.call("POST", f"{api}/labels", name="performance", color="#00aa00")["id"]
    gitea.call("POST", f"{api}/issues", "rex", title="Jobs get lost")
    gitea.call("POST", f"{api}/tags", tag_name="v1.0.0", target="main")
    landed = {style: land(gitea, api, style, label) for style in STYLES}
    message = "Note the limits\n\nThey were asked for in #1."
    direct = gitea.call("POST", f"{api}/contents/LIMITS", content="eA==", message=message)
    gitea.call("POST", f"{api}/tags", tag_name="v1.1.0", target="main")
    home = f"{gitea.url}/acme/queue"
    pub = publication(tmp_path / "news", f"{home}.git")
    pub.configure("[forge]\nkind = gitea\n")
    token = gitea.token("mel", "read:repository")
    env = {"GITEA_TOKEN": token, "GITEA_SERVER_URL": gitea.url}

    assert "warning" not in pub.publish(env=env).stderr

    for style, (number, sha, body) in landed.items():
        front, text = pub.commit(sha)
        assert (front["pr"], front["kind"]) == (number, "performance"), style
        assert body in text and bool(re.search(r"(?i)approved.*mel", text)) == (style != "rebase")
    assert pub.commit(direct["commit"]["sha"])[0]["pr"] is None
    everything = b"".join((pub.path / name).read_bytes() for name in snapshot(pub.path))
    assert token.encode() not in everything
    pages = "".join(path.read_text() for path in pub.site.rglob("*.html"))
    links = {unescape(url) for url in re.findall(f'href="({re.escape(gitea.url)}[^"]*)"', pages)}
    kinds = {url.removeprefix(home).strip("/").partition("/")[0] for url in links}
    assert kinds == {"", "commit", "pulls", "issues", "releases", "compare"}
    assert [url for url in links if fetch(url)[::2] != (200, url)] == []


def test_triage_applies_once_by_the_repositorys_old_name(gitea, tmp_path):
    api = create(gitea, "torch")
    for name in LABELS:
        owner = "orgs/acme" if name == "oncall: jit" else api
        gitea.call("POST", f"{owner}/labels", name=name, color="#aaaaaa")
    for title, body in [*ISSUES, ISSUES[1], ISSUES[1], ISSUES[0]]:
        gitea.call("POST", f"{api}/issues", "rex", title=title, body=body)
    gitea.call("POST", f"{api}/issues/6/comments", "ada", body="This is a real bug.")
    for state in ("closed", "open"):
        gitea.call("PATCH", f"{api}/issues/7", "rex", state=state)
    fft = gitea.call("POST", f"{api}/issues/8/labels", "ada", labels=["module: fft"])[0]["id"]
    gitea.call("DELETE", f"{api}/issues/8/labels/{fft}", "ada")
    gitea.call("PATCH", api, name="pytorch")
    pub = publication(tmp_path)
    pub.configure("[source]\nprofile = pytorch\n")
    token = gitea.token("mel", "read:repository", "write:issue", "read:organization")

    def triage(*args):
        where = ("--repo", f"{gitea.url}/acme/torch", "--api-url", f"{gitea.url}/api/v1")
        options = ("--release", "2.10", "--pause", 0, "--format", "json")
        return pub.run("triage", *where, *options, *args, env={"GITEA_TOKEN": token})

    def issues():
        return [gitea.call("GET", f"repos/acme/pytorch/issues/{n}") for n in range(1, 9)]

    before = issues()
    triage()
    assert issues() == before
    done = triage("--apply")
    assert "is now acme/pytorch" in done.stderr and "Gitea cannot move an issue" in done.stdout
    after = issues()
    labels = [sorted(label["name"] for label in issue["labels"]) for issue in after]
    assert labels[:5] == [
        ["bot-triaged", "module: fft", "release triage", "triaged"],
        ["bot-triaged"],
        ["bot-triaged"],
        ["bot-triaged", "oncall: jit"],
        ["bot-triaged", "triage review"],
    ]
    assert [issue["number"] for issue in after if issue["state"] == "closed"] == [2]
    assert [issue["comments"] for issue in after[:6]] == [0, 1, 1, 0, 0, 1]
    assert NOTICE in after[2]["body"] and "module: fft" not in labels[7]
    triage("--apply")
    triage("--apply", *range(1, 9))
    assert issues() == after


def test_the_script_of_the_gitlab_job_keeps_its_record_and_makes_pages(gitea, tmp_path):
    create(gitea, "news", private=True)
    home = f"{gitea.url}/acme/news"
    remote = home.replace("://", f"://mel:{PASSWORD}@") + ".git"
    repo = Repo(tmp_path / "work")
    settings = Publication(repo.path / "news")
    settings.configure("[forge]\nkind = gitlab\n")
    settings.run("init", "--workflow")
    settings.configure("[site]\ntitle = Spool news\n")
    pipeline = yaml.safe_load((repo.path / ".gitlab-ci.yml").read_text())
    script = tmp_path / "job.sh"
    script.write_text("\n".join(["set -eo pipefail", *pipeline["pages"]["script"]]))
    variables = pipeline[".trunkcast"]["variables"] | pipeline["pages"]["variables"]
    token = gitea.token("ada", "write:repository")

    def run(day):
        """As a runner has it: a fresh clone, detached, whose own credentials cannot push."""
        repo.commit(
            f"Add the stage of day {day}", {"public/own.txt": f"{day}"}, when=f"2026-03-0{day}"
        )
        repo.git("push", "-q", remote, "main")
        clone = tmp_path / f"job-{day}"
        git(tmp_path, "clone", "-q", "--single-branch", remote, clone)
        git(clone, "checkout", "-q", "--detach")
        git(clone, "remote", "set-url", "origin", home.replace("://", "://gitlab-ci-token:no@"))
        env = {name: str(value) for name, value in variables.items()} | {
            "PATH": f"{Path(TRUNKCAST).parent}:{os.environ['PATH']}",
            "TMPDIR": str(tmp_path),
            "TOOL": str(tmp_path / "tool"),
            "GITLAB_TOKEN": token,
            "CI_SERVER_URL": gitea.url,
            "CI_PROJECT_URL": home,
            "CI_PROJECT_DIR": str(clone),
            "CI_DEFAULT_BRANCH": "main",
            "CI_PAGES_URL": f"{gitea.url}/no/pages",
        }
        env = settings.environment(f"2026-03-0{day + 1}T00:17:00", env)
        subprocess.run(["bash", script], cwd=clone, env=env, check=True)
        assert token not in (clone / ".git/config").read_text()
        return clone

    run(2)
    clone = run(3)
    feed = (clone / "public/podcast.xml").read_text()
    enclosures = re.findall(r'enclosure url=".*?/no/pages/(audio/.*?)\?.*?length="(\d+)', feed)
    assert len(enclosures) == 2 and not (clone / "public/own.txt").exists()
    assert all((clone / "public" / name).stat().st_size == int(size) for name, size in enclosures)
    git(clone, "fetch", "-q", remote, "trunkcast-content")
    assert git(clone, "rev-list", "--count", "FETCH_HEAD") == "2"
    record = json.loads(git(clone, "show", "FETCH_HEAD:content/show.json"))
    assert (record["branch"], record["forge"]) == ("main", home)
    assert git(clone, "ls-remote", remote, "main").startswith(repo.head())
