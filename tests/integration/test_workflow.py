"""The daily job: its syntax by actionlint, and its steps run as Actions would run them."""

import json
import os
import re
import shutil
import subprocess

import pytest
import yaml
from actions import ADDRESS, Hub, now
from harness import TOOLS, TRUNKCAST, Publication, Repo, git, snapshot, write

DAILY = {"github.event_name": "schedule", "github.event.schedule": "17 0 * * *"}
HOURLY = {"github.event_name": "schedule", "github.event.schedule": "47 * * * *"}
BY_HAND = {"github.event_name": "workflow_dispatch"}
DEPLOYED = {"publish": "success", "pages": "success"}
UNCHANGED = {"publish": "success", "pages": "skipped"}
REFUSED = {"publish": "failure", "pages": "skipped"}


class Project:
    def __init__(self, folder, *options, below=""):
        self.folder = folder
        self.remote = folder / "larkspool.git"
        git(folder, "init", "-q", "--bare", "-b", "main", self.remote)
        self.repo = Repo(folder / "work", origin=self.remote)
        self.pub = Publication(self.repo.path / below)
        self.pub.run("init", "--workflow", *options)
        self.pub.write("content/about.md", "About the spool.\n")
        self.hub = Hub(folder, self.remote, TRUNKCAST)

    def land(self, day):
        self.repo.commit(f"Add the stage of day {day}", when=f"2026-03-{day:02}")
        self.repo.git("push", "-q", "origin", "main")

    def run(self, day, event=DAILY):
        """Just after midnight. Returns each job's result."""
        workflow = yaml.safe_load(git(self.remote, "show", "main:.github/workflows/trunkcast.yml"))
        return self.hub.run(workflow, self.pub.environment(f"2026-03-{day:02}T00:17:00"), event)

    def correct(self, branch, day, title):
        reviewer = Repo(self.folder / f"reviewer-{day}", origin=self.remote)
        reviewer.git("pull", "-q", "origin", branch)
        episode = reviewer.path / f"content/episodes/2026-03-{day:02}.md"
        Publication(reviewer.path).edit(episode, title=title)
        reviewer.commit("Correct the title", {})
        reviewer.git("push", "-q", "origin", f"HEAD:{branch}")

    def merge_review(self):
        merger = Repo(self.folder / f"merger-{len(self.hub.state['calls'])}", origin=self.remote)
        merger.git("pull", "-q", "origin", "trunkcast-content")
        merger.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "trunkcast-review")
        merger.git("push", "-q", "origin", "HEAD:trunkcast-content")
        self.hub.update(open=False, merged=now())

    def live(self, name):
        return (self.hub.live / name).read_text()

    def titles(self):
        return [item["title"] for item in json.loads(self.live("feed.json"))["items"]]

    def enclosures(self):
        """Each leads to a file of its stated length."""
        found = re.findall(
            r'enclosure url=".*?/(audio/.*?)\?.*?length="(\d+)', self.live("podcast.xml")
        )
        assert all((self.hub.live / name).stat().st_size == int(size) for name, size in found)
        return len(found)

    def refs(self):
        return git(self.remote, "for-each-ref")


@pytest.mark.parametrize("options", [["--workflow"], ["--review", "--triage"]])
def test_actionlint(repo, options):
    actionlint = shutil.which("actionlint", path=f"{TOOLS}/actionlint/bin:{os.environ['PATH']}")
    if not actionlint:
        pytest.skip("there is no actionlint, and no micromamba to install it")
    Publication(repo.path).run("init", *options)
    done = subprocess.run([actionlint], cwd=repo.path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    for path in repo.path.glob(".github/workflows/*.yml"):
        text = path.read_text()
        assert "pull_request_target" not in text and not re.search(r"uses: .*@v[1-4]\b", text)
        assert "container: debian:12" in text and "actions/cache/restore" in text


@pytest.mark.parametrize("below", ["", "docs/news"])
def test_a_week_of_days(tmp_path, below):
    project = Project(tmp_path, below=below)
    hub, audio = project.hub, {}
    for day in (2, 3, 4):
        project.land(day)
        assert project.run(day + 1) == DEPLOYED, hub.log
        assert "Speaking episodes: 1 of 1" in hub.log and project.enclosures() == day - 1
        assert snapshot(hub.live / "audio").items() > audio.items()
        audio = snapshot(hub.live / "audio")
        assert git(project.remote, "rev-parse", "main") == project.repo.head()
    assert ADDRESS in project.live("feed.xml") and "About the spool" in project.live("about.html")
    assert ".mp3" not in git(project.remote, "rev-list", "--objects", "--branches")

    # A quiet day changes nothing, and keeps the schedule on.
    before = project.refs()
    hub.update(calls=[])
    assert project.run(6) == UNCHANGED and project.refs() == before
    assert "actions/workflows/trunkcast.yml/enable" in hub.state["calls"]

    # A correction is served though the trunk has not moved, and though Pages fails for a day.
    project.correct("trunkcast-content", 2, "Ours")
    hub.update(failures=3)
    assert project.run(7)["pages"] == "failure" and "Ours" not in project.titles()
    hub.update(failures=1)
    assert project.run(8) == DEPLOYED and "Ours" in project.titles()

    # A page that leaves the trunk leaves the site, and no voice holds the others back.
    (project.pub.content / "about.md").unlink()
    project.pub.configure("[site]\nbase_url = https://news.example/\n[podcast]\nengine = piper\n")
    project.land(8)
    assert project.run(9) == DEPLOYED, hub.log
    assert "Install the voice" in hub.ran and project.enclosures() == 3
    assert "stage of day 8" in project.live("commits.html")
    assert not (hub.live / "about.html").exists() and ADDRESS not in project.live("feed.xml")

    # Without its record the job stops, unless it is told to go on.
    git(project.remote, "branch", "-D", "trunkcast-content")
    assert project.run(9) == REFUSED and "is behind it" in hub.log
    assert project.run(9, BY_HAND | {"inputs.replace": "true"}) == DEPLOYED


def test_a_review_publishes_when_it_is_merged(tmp_path):
    project = Project(tmp_path, "--review")
    project.land(2)
    assert project.run(3) == {"merged": "skipped"} | UNCHANGED, project.hub.log
    project.correct("trunkcast-review", 2, "Ours")
    project.land(3)
    project.run(4)
    assert project.run(4, HOURLY)["publish"] == "skipped"
    deleted = {"github.event_name": "delete", "github.event.ref": "topic"}
    assert project.run(4, deleted)["publish"] == "skipped" and "gh-pages" not in project.refs()

    project.merge_review()
    deleted["github.event.ref"] = "trunkcast-review"
    assert project.run(4, deleted) == {"merged": "success"} | DEPLOYED, project.hub.log
    assert "Ours" in project.titles() and project.enclosures() == 2

    (project.pub.content / "about.md").unlink()
    project.land(4)
    project.run(5)
    assert project.enclosures() == 2 and not (project.hub.live / "about.html").exists()
    project.merge_review()
    assert project.run(5, HOURLY) == {"merged": "success"} | DEPLOYED
    assert project.enclosures() == 3


def test_another_site_is_never_replaced(tmp_path):
    project = Project(tmp_path)
    hub = project.hub
    project.land(2)
    docs = Repo(tmp_path / "docs", origin=project.remote)
    docs.commit("Build the manual", {"index.html": "Theirs"})
    docs.git("push", "-q", "origin", "HEAD:gh-pages")
    write(hub.live / "index.html", "Theirs")
    before = project.refs()
    for source in (None, {"branch": "main", "path": "/docs"}, {"branch": "gh-pages", "path": "/"}):
        hub.update(source=source)
        assert project.run(3) == REFUSED and project.refs() == before
        assert "[deploy] folder" in hub.log and "own" in hub.log

    project.pub.configure("[deploy]\nfolder = news\n")
    project.land(3)
    assert project.run(4) == UNCHANGED and hub.state["calls"][-1] == "pages/builds"
    assert git(project.remote, "show", "gh-pages:index.html") == "Theirs"
    feed = git(project.remote, "show", "gh-pages:news/podcast.xml")
    assert feed.count(f'<enclosure url="{ADDRESS}/news/audio/') == 2
