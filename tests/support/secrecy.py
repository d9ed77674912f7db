"""A maintainer who does seeded things at random, and what may be told after each.

Every change has a marker in its subject, its body and a line of code. The model here knows changes
and not hashes, and shares no code with the program.
"""

import json
import random
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import yaml
from actions import Hub
from harness import START, TRUNKCAST, Publication, Repo, git, moment, read_page

DELAY = 2
URL = ["--base-url", "https://example.org/larkspool/"]


@dataclass(eq=False)
class Change:
    number: int
    authored: int
    message: str
    reverts: "Change | None" = None
    settings: str | None = None
    hashes: list = field(default_factory=list)
    hold: str = ""
    listed: str = ""
    seen: int | None = None
    was_told: bool = False

    @property
    def marker(self):
        return f"zq{self.number}xmark"

    @property
    def root(self):
        return self.reverts.root if self.reverts else self


def files_below(folder):
    return [path for path in Path(folder).rglob("*") if path.is_file()]


def everything_in(*folders):
    paths = [path for folder in folders for path in files_below(folder)]
    return b"\n".join(str(path).encode() + path.read_bytes() for path in paths)


class World:
    """The maintainer runs trunkcast by hand, in one folder."""

    ACTS = {"commit": 5, "push": 3, "rebase": 1, "force_push": 1, "revert": 1, "withhold": 1.5}
    ACTS |= {"lift": 1, "hide": 1, "redact": 0.7, "delay": 0.5, "sleep": 2, "publish": 4}
    ACTS |= {"kill": 1, "lose_cache": 1, "second_clone": 0.7}

    def __init__(self, folder, seed, model=None):
        self.folder, self.random, self.model = folder, random.Random(seed), model
        self.remote = folder / "larkspool.git"
        git(folder, "init", "-q", "--bare", "-b", "main", self.remote)
        self.repo = Repo(folder / "work", origin=self.remote)
        self.pub = Publication(folder / "publication", self.repo)
        self.clock = moment(START)
        self.changes, self.local, self.pushed, self.story = [], [], [], []
        self.delayed, self.base = False, {}
        self.prepare()
        self.commit(plain=True)
        self.push()
        self.publish()

    def prepare(self):
        self.configure()

    @property
    def today(self):
        return self.clock.date().toordinal()

    def play(self, count):
        for act in self.random.choices(list(self.ACTS), self.ACTS.values(), k=count):
            self.clock += timedelta(minutes=5)
            self.story.append(act)
            getattr(self, act)()
        # Whatever waits, for its delay or for an episode, has been told after this.
        for _ in range(2):
            self.sleep()
            self.commit(plain=True)
            self.push()
            self.publish()
            for _ in range(DELAY + 1):
                self.sleep()
        self.publish(is_last=True)

    # History

    def build(self, first):
        """Commits the local changes from `first` on, with today's committer date."""
        script, lines, settings = "", [], None
        for place, change in enumerate(self.local):
            line = f"int {change.root.marker}_in_the_code = {change.root.number};\n"
            lines = [other for other in lines if other != line] if line in lines else [*lines, line]
            settings = change.settings or settings
            if place < first:
                continue
            files = self.base | {"src/core.c": "start();\n" + "".join(lines)}
            files |= {"trunkcast.ini": settings} if settings else {}
            script += f"commit refs/heads/main\nmark :{place + 1}\n"
            script += f"author Ada Quill <ada@example.org> {change.authored} +0000\n"
            script += f"committer Ada Quill <ada@example.org> {int(self.clock.timestamp())} +0000\n"
            script += f"data {len(change.message.encode())}\n{change.message}\n"
            if place == first > 0:
                script += f"from {self.local[first - 1].hashes[-1]}\n"
            for name, text in files.items():
                script += f"M 644 inline {name}\ndata {len(text.encode())}\n{text}\n"
            script += f"get-mark :{place + 1}\n"
        made = self.repo.git("fast-import", "--quiet", "--force", input=script).split()
        for change, sha in zip(self.local[first:], made, strict=True):
            change.hashes.append(sha)
        self.repo.git("update-ref", "refs/heads/main", self.local[-1].hashes[-1])

    def add(self, message, **details):
        change = Change(len(self.changes), int(self.clock.timestamp()), "", **details)
        change.message = message.replace("MARKER", change.marker)
        self.changes.append(change)
        self.local.append(change)
        self.build(len(self.local) - 1)
        return change

    def commit(self, plain=False):
        endings = {"": "", "skip": "\nTrunkcast: skip\n", "embargo": "\nUnder embargo.\n"}
        hold = "" if plain else self.random.choices(list(endings), [10, 1, 1])[0]
        body = "The MARKER stage used to stall when its queue was full. It now waits and goes on."
        self.add(f"spool: fix the MARKER stage\n\n{body}\n{endings[hold]}").hold = hold

    def pick(self, changes):
        """Never the first change, so that there is always something to publish."""
        changes = [change for change in changes if change.number > 0 and not change.settings]
        return self.random.choice(changes) if changes else None

    def revert(self):
        undone = [change.reverts for change in self.local]
        if target := self.pick([change for change in self.local if change not in undone]):
            subject = target.message.splitlines()[0]
            text = (
                f'Revert "{subject}"\n\nThis reverts commit {target.hashes[-1]}.\n\nSee MARKER.\n'
            )
            self.add(text, reverts=target)

    def push(self):
        self.repo.git("push", "-qf", "origin", "main")
        self.pushed = list(self.local)
        self.pushed_hashes = {change: change.hashes[-1] for change in self.pushed}

    def show_listed(self):
        """A hash that is listed and then rewritten before any run saw it stops the next run."""
        if any(change.listed and not change.is_known for change in self.local if change.listed):
            self.publish()

    def rewrite(self, first):
        self.build(first)
        self.push()

    def rebase(self):
        if change := self.pick(self.local):
            self.show_listed()
            self.rewrite(self.local.index(change))

    def force_push(self):
        if change := self.pick([change for change in self.local if not change.reverts]):
            self.show_listed()
            first = self.local.index(change)
            self.local = [other for other in self.local if other.root is not change]
            self.rewrite(first)

    def sleep(self):
        self.clock += timedelta(days=1)

    # Settings and the record

    def settings(self):
        hashes = ", ".join(change.listed for change in self.changes if change.listed)
        return f"[source]\nwithhold = {hashes}\ndelay = {DELAY * self.delayed}\n"

    def configure(self):
        model = f"[model]\nurl = {self.model.url}\nname = fake\n" if self.model else ""
        self.pub.configure(f"{self.settings()}[deploy]\nremote = {self.remote}\n{model}")

    def withhold(self):
        if change := self.pick([change for change in self.pushed if not change.hold]):
            change.hold, change.listed = "withheld", self.pushed_hashes[change][:9]
            change.is_known = False
            self.configure()

    def lift(self):
        if change := self.pick([c for c in self.changes if c.hold in ("withheld", "hidden")]):
            if change.hold == "hidden":
                self.in_record(lambda pub: pub.edit(pub.commit_path(change.page), hidden=False))
            change.hold, change.listed = "", ""
            self.configure()

    def delay(self):
        self.delayed = not self.delayed
        self.configure()

    def in_record(self, act):
        act(self.pub)

    def with_pages(self):
        """The changes that the last run told, and whose hashes have not changed since."""
        return [c for c in self.pushed if not c.hold and self.told.get(c) == c.hashes[-1]]

    def hide(self):
        if change := self.pick(self.with_pages()):
            change.hold, change.page = "hidden", change.hashes[-1]
            self.in_record(lambda pub: pub.edit(pub.commit_path(change.page), hidden=True))
            self.publish()

    def redact(self):
        # A page that a person edited is theirs to mend.
        unedited = [c for c in self.with_pages() if not self.is_edited(c.root)]
        if change := self.pick([change for change in unedited if not change.reverts]):
            change.hold = "redacted"
            arguments = [change.hashes[-1], "--repo", self.repo, "--no-audio", *URL]
            self.in_record(lambda pub: pub.run("redact", *arguments, now=self.clock))
            self.publish()

    def is_edited(self, root):
        return any(hasattr(change, "page") for change in self.changes if change.root is root)

    # Runs

    def see(self):
        for change in self.changes:
            change.is_known = True
        for change in self.pushed:
            if change.seen is None:
                change.seen = self.today

    def run_publish(self, pub, *more):
        return pub.publish("--deploy", *URL, *more, now=self.clock)

    def publish(self, is_last=False):
        self.run_publish(self.pub)
        self.see()
        self.check(self.pub, self.live(), is_last)

    def kill(self):
        command = [TRUNKCAST, "publish", "--repo", self.repo, "--no-audio", *URL]
        env = self.pub.environment(self.clock)
        run = subprocess.Popen(command, cwd=self.pub.path, env=env, stderr=subprocess.DEVNULL)
        time.sleep(self.random.uniform(0.01, 0.15))
        run.kill()
        run.wait()
        self.publish()

    def lose_cache(self):
        shutil.rmtree(self.pub.cache, ignore_errors=True)

    def second_clone(self):
        """It has the record, and no settings."""
        self.publish()
        other = Publication(self.folder / f"second-{len(self.story)}")
        git(other.path, "clone", "-q", self.remote, "clone")
        other.repo = other.path / "clone"
        shutil.copytree(self.pub.content, other.content)
        other.publish(*URL, now=self.clock)
        self.check(other, b"", False)
        shutil.rmtree(other.content)
        other.configure(f"[deploy]\nremote = {self.remote}\n")
        # Without the record it would undo what the first clone holds back.
        if any(change.hold in ("withheld", "hidden", "redacted") for change in self.pushed):
            other.publish("--deploy", *URL, now=self.clock, status=None)
            self.check(self.pub, self.live(), False)

    def live(self):
        archive = ["git", "-C", self.remote, "archive", "gh-pages"]
        return subprocess.check_output(archive)

    # What may be told

    def is_held(self, change):
        return bool(change.hold) or bool(change.reverts and self.is_held(change.reverts))

    def is_waiting(self, change):
        return self.delayed and not change.was_told and change.seen + DELAY > self.today

    def printed(self, pub):
        options = {"now": self.clock, "status": None}
        repo = ["--repo", pub.repo]
        week = f"{self.clock:%G-W%V}"
        digests = [pub.run("digest", *period, *repo, **options).stdout for period in ([], [week])]
        public = "".join(digests) + self.take_requests()
        # A changelog may see unpushed work, and so may the model that introduces it.
        changelog = pub.run("changelog", *repo, **options).stdout + self.take_requests()
        return public.encode(), changelog.encode()

    def take_requests(self):
        requests = self.model.requests if self.model else []
        text = json.dumps(requests)
        requests.clear()
        return text

    def check(self, pub, live, is_last):
        covers = Counter(
            sha for path in pub.content.glob("episodes/*") for sha in read_page(path)[0]["commits"]
        )
        self.told = {
            change: sha
            for change, sha in self.pushed_hashes.items()
            if (pub.site / f"commit/{sha}.html").exists()
        }
        printed, changelog = self.printed(pub)
        public = everything_in(pub.site) + live + printed
        record = everything_in(pub.content)
        for change in self.changes:
            where = f"{change} after {self.story}"
            marker = change.marker.encode()
            if change in self.pushed and not self.is_held(change) and not self.is_waiting(change):
                sha = self.pushed_hashes[change]
                assert covers[sha] == 1 if is_last else covers[sha] <= 1, where
                assert change in self.told or self.may_still_wait(change, is_last), where
                change.was_told |= change in self.told
                continue
            # What a revert says of a commit that is only waiting, or not pushed, waits with it.
            assert marker not in public, where
            assert marker not in changelog or (change in self.local and not change.hold), where
            if not change.was_told or change.root.hold == "redacted":
                assert marker not in record, where
                hashes = change.hashes if change.hold == "redacted" or not change.was_told else []
                assert not any(sha[:7].encode() in record + public for sha in hashes), where

    def may_still_wait(self, change, is_last):
        """A delay also counts from a rebase's dates, and from when it was switched on."""
        return self.delayed and not is_last


class DailyJob(World):
    """The settings are on the trunk, the record is on its branch, and the workflow's steps run."""

    ACTS = {act: weight for act, weight in World.ACTS.items() if act not in ("kill", "lose_cache")}
    del ACTS["second_clone"]

    def prepare(self):
        Publication(self.repo.path).run("init", "--workflow")
        workflow = ".github/workflows/trunkcast.yml"
        self.base = {workflow: (self.repo.path / workflow).read_text()}
        self.hub = Hub(self.folder, self.remote, TRUNKCAST)
        self.record = self.folder / "record"

    def configure(self):
        change = self.add("Set MARKER up", settings=self.settings() + "[podcast]\nenabled = no\n")
        self.push()
        return change

    def fetch_record(self):
        shutil.rmtree(self.record, ignore_errors=True)
        git(self.folder, "clone", "-q", "-b", "trunkcast-content", self.remote, self.record)
        return Publication(self.record, self.repo)

    def in_record(self, act):
        act(self.fetch_record())
        who = ["-c", "user.name=Ada Quill", "-c", "user.email=ada@example.org"]
        git(self.record, "add", "content")
        git(self.record, *who, "commit", "-qm", "Mend the record", "--allow-empty")
        git(self.record, "push", "-q")

    def publish(self, is_last=False):
        workflow = yaml.safe_load(next(iter(self.base.values())))
        event = {"github.event_name": "workflow_dispatch"}
        results = self.hub.run(workflow, self.pub.environment(self.clock), event)
        assert results["publish"] == "success", self.hub.log
        self.see()
        pub = self.fetch_record()
        pub.site = self.hub.live
        self.check(pub, b"", is_last)
