"""Series of versions, what authors declare, and changelog files that people also write in."""

import json
import random
import re

import pytest
from harness import git, read_page

FORGE = "https://github.com/acme/larkspool"


@pytest.fixture
def run(pub):
    return lambda *args, **options: pub.run("changelog", "--repo", pub.repo, *args, **options)


@pytest.fixture
def changelog(run):
    return lambda *args, **options: run(*args, **options).stdout


@pytest.fixture
def next_version(changelog):
    return lambda *args, **options: changelog("--next-version", *args, **options).strip()


def change(repo, message, folder="src", tag=None, **options):
    sha = repo.commit(message, {f"{folder}/part{repo.count}.c": "static int part;\n"}, **options)
    if tag:
        repo.git("tag", tag)
    return sha


def branch(repo, name, *messages):
    repo.git("switch", "-qc", name)
    for message in messages:
        change(repo, message)
    repo.git("switch", "-q", "main")


def sections(text):
    """The text under each heading of the notes."""
    parts = re.split(r"^### (.*)", text, flags=re.MULTILINE)[1:]
    return dict(zip(parts[::2], parts[1::2], strict=True))


def titles(release):
    return sorted(
        entry["title"].lower()
        for kind in release["kinds"].values()
        for area in kind.get("areas", [])
        for entry in area["entries"]
    )


@pytest.fixture
def first(repo):
    repo.git("remote", "add", "origin", FORGE + ".git")
    return change(repo, "feat: start", tag="v1.0.0")


SQUASH = """Squashed commit of the following:

commit 2222222222222222222222222222222222222222
Author: Ada Quill <ada@example.org>

    fix: typo

commit 1111111111111111111111111111111111111111
Author: Ada Quill <ada@example.org>

    feat: add queues
"""

# A message; the section of its entry; that entry's start; and the version that it calls for.
DECLARATIONS = [
    ("fix(build): find zlib", "Fixed", "build: Find zlib", "1.0.1"),
    ("feat(deps): bump zlib to 1.3", "Added", "deps: Bump zlib", "1.1.0"),
    ("✨ Add paging", "Added", "Add paging", "1.1.0"),
    (":boom: Drop tracks", "Breaking changes", "Drop tracks", "2.0.0"),
    ("LRK-230 | feat(price): modal", "Added", "price: Modal", "1.1.0"),
    ("Tidy the pager\n\nChangelog: added", "Added", "Tidy the pager", "1.1.0"),
    (SQUASH, "Added", "Add queues", "1.1.0"),
    ('Merge "feat: add filters" into main', "Added", "Add filters", "1.1.0"),
    ("fix: tidy (#4)\n\n* fix: a\n\n* perf!: drop b\n", "Breaking changes", "Tidy", "2.0.0"),
    ("fix: close it\n\nfeat(io): add streams", "Added", "io: Add streams", "1.1.0"),
    ("chore: test on arm (#5)\n\n* feat: test on arm\n", "Chores", "Test on arm", "1.0.1"),
    ("fix: wait\n\nBREAKING CHANGE: none", "Fixed", "Wait", "1.0.1"),
    ("fix: parse\n\n```\nBREAKING CHANGE: x\n```", "Fixed", "Parse", "1.0.1"),
    ("fix: tidy (#6)\n\n* chore: tidy\n\n* feat: add lanes\n", "Added", "Add lanes", "1.1.0"),
    ("(LRK-1) feat(ui): add tabs", "Added", "ui: Add tabs", "1.1.0"),
    ("Pull request #3: feat: add tabs\n\nMerge in L/lark", "Added", "Add tabs", "1.1.0"),
    ("Sort them\n\n+semver: minor", "Added", "Sort them", "1.1.0"),
    ("Rework\n\n1. feat: a\n2. 1a2b3c4 fix!: b", "Breaking changes", "Rework", "2.0.0"),
    ("fix: cache\n\nBREAKING CHANGE: no-cache is gone", "Breaking changes", "Cache", "2.0.0"),
    ("fix: log\n\n```\nopen\n\n⚠️ BREAKING CHANGE - gone", "Breaking changes", "Log", "2.0.0"),
    ("fix: form\n\n- [x] Breaking change (any)", "Breaking changes", "Form", "2.0.0"),
    ("fix: form\n\n- [ ] feat: a feature\n- [ ] API (breaking)", "Fixed", "Form", "1.0.1"),
    ("fix: form\n\n### Breaking changes\n\n### Testing\n\nRan it.", "Fixed", "Form", "1.0.1"),
    ("fix: pin\n\nRelease-As: 3.0.0", "Fixed", "Pin", "3.0.0"),
]


def test_what_is_declared_decides(repo, first, changelog, next_version):
    for message, section, entry, version in DECLARATIONS:
        repo.git("reset", "-q", "--hard", first)
        change(repo, message)
        assert f"\n- {entry}" in sections(changelog("--unreleased")).get(section, ""), message
        assert next_version("--strict") == f"v{version}", message


def test_a_break_counts_anywhere_in_a_merge(repo, first, changelog, next_version):
    branch(repo, "lanes", "refactor!: drop tracks", "feat: lanes")
    repo.merge("Merge pull request #3 from u/lanes\n\nfeat: add lanes", "lanes")
    assert next_version() == "v2.0.0"
    branch(repo, "plain", "feat!: take bytes", "fix: mend a typo")
    repo.merge("Merge branch 'plain'", "plain")
    branch(repo, "gerrit", "Prepare the ground", "feat: add sorting")
    repo.merge("Merge changes I01,I02 into main", "gerrit")
    notes = sections(changelog("--unreleased"))
    assert re.search(r"Add lanes.*\n  - “drop tracks”", notes["Breaking changes"])
    assert "- Take bytes" in notes["Breaking changes"]
    assert "- Mend a typo" in notes["Fixed"] and "- Add sorting" in notes["Added"]


def test_no_note_and_no_fact_is_lost(repo, first, changelog):
    change(
        repo,
        "feat: rework\n\nBREAKING CHANGE: No longer reads A.\nBREAKING CHANGE: Gone are:\n"
        "- B\n- C\n\nUse this:\n\n```\nnew(1)\n```\n\nSigned-off-by: Ada Quill",
    )
    change(repo, "Update parser (#19)\n\nBREAKING CHANGE: Tabs count.")
    change(repo, "Update parser (#20)")
    change(repo, "fix!: refuse long tokens\n\nThis fixes CVE-2026-1234.")
    notes = sections(changelog("--unreleased"))
    for words in ("reads A.", "“B”", "“C”", "    new(1)\n", "#19", "Tabs count.", "long tokens"):
        assert words in notes["Breaking changes"]
    assert "#20" not in notes["Breaking changes"] and "Signed" not in notes["Breaking changes"]
    assert "CVE-2026-1234" in notes["Security"]


def test_the_net_difference_joins_what_is_declared(repo, run, changelog, next_version):
    def header(message, text):
        repo.commit(message, {"include/lark.h": text})

    header("feat: start", "int lark_open(void);\nint lark_stat(void);\n")
    repo.git("tag", "v1.0.0")
    header("Add lark_peek", "int lark_open(void);\nint lark_stat(void);\nint lark_peek(int n);\n")
    header("Rename it", "int lark_open(void);\nint lark_stat(void);\nint lark_look(int n);\n")
    assert next_version() == "v1.1.0"
    header("refactor: tidy", "int lark_open(void);\nint lark_look(int n);\n")
    breaks = sections(changelog("--unreleased"))["Breaking changes"]
    assert "lark_stat" in breaks and "lark_peek" not in breaks
    explained = run("--next-version", "--explain")
    assert explained.stdout == "v2.0.0\n" and "lark_stat" in explained.stderr
    strict = run("--next-version", "--strict")
    assert strict.stdout == "v1.0.1\n" and "nobody declared it" in strict.stderr
    assert "Breaking" not in changelog("--unreleased", "--strict")


def test_a_branch_keeps_to_its_own_line(repo, first, run, changelog, next_version):
    repo.git("branch", "1.x")
    change(repo, "feat: peek", tag="v1.1.0")
    change(repo, "feat!: take bytes", tag="v2.0.0")
    repo.git("switch", "-q", "1.x")
    change(repo, "fix: leak")
    assert next_version("--branch", "1.x") == "v1.0.1"
    text = changelog("--branch", "1.x", "--tag", "v1.0.1")
    assert "compare/v1.0.0...v1.0.1" in text and "2.0.0" not in text
    change(repo, "feat: more")
    assert "v1.1.0" in run("--branch", "1.x", "--next-version", status=1).stderr


def test_fixes_that_are_merged_forward_are_listed(repo, first, changelog):
    repo.git("branch", "old")
    change(repo, "feat: peek", tag="v1.1.0")
    repo.git("switch", "-q", "old")
    change(repo, "fix: leak")
    change(repo, "fix: race", tag="v1.0.1")
    repo.git("switch", "-q", "main")
    repo.merge("Bring the fixes forward", "old")
    repo.git("tag", "v1.1.1")
    assert titles(json.loads(changelog("v1.1.1", "--format", "json"))[0]) == ["leak", "race"]


def test_pre_releases(repo, pub, first, run, changelog, next_version):
    change(repo, "fix: leak")
    assert next_version("--pre", "rc") == "v1.0.1-rc.1"
    repo.git("tag", "v1.0.1-rc.1")
    path = pub.write("CHANGELOG.md", changelog())
    changelog("--tag", next_version(), "--prepend", "CHANGELOG.md")
    assert "- Leak" in path.read_text().split("## [1.0.1] ")[1].split("\n## ")[0]
    change(repo, "fix: race")
    assert next_version("--pre", "rc") == "v1.0.1-rc.2"
    assert "before v1.0.1-rc.1" in run("--next-version", "--pre", "beta", status=1).stderr
    change(repo, "feat!: take bytes")
    assert (next_version(), next_version("--pre", "beta")) == ("v2.0.0", "v2.0.0-beta.1")


def test_calendar_versions(repo, next_version):
    change(repo, "feat: start", tag="2026.02.01", when="2026-02-01")
    change(repo, "fix: leak", when="2026-02-09")
    assert next_version() == "2026.02.09"
    change(repo, "feat!: take bytes", when="2026-03-02")
    assert next_version() == "2026.03.02"


def test_short_years_are_known_by_their_history(repo, next_version):
    change(repo, "feat: start", tag="25.12.0", when="2025-12-08")
    change(repo, "feat: peek", tag="26.1.0", when="2026-01-18")
    change(repo, "feat!: take bytes", when="2026-03-02")
    assert next_version() == "26.3.0"


def test_no_first_version_is_guessed(repo, run, next_version):
    repo.commit("feat: start", {"package.json": '{"version": "3.1.0"}'})
    assert next_version() == "v3.1.0"
    repo.git("tag", "2026-02-01")
    assert "2026-02-01" in run("--next-version", status=1).stderr
    repo.git("tag", "-d", "2026-02-01")
    repo.commit("docs: note", {"CHANGELOG.md": "## 3.1.0\n\n- B\n\n## 3.0.0\n\n- A\n"})
    assert "git fetch --tags" in run("--next-version", status=1).stderr


def test_a_releases_own_commit_declares_nothing(repo, first, next_version):
    change(repo, "chore(release): 1.0.0\n\n# 1.0.0\n\n### BREAKING CHANGES\n\n* an old one")
    assert next_version() == "v1.0.0"


@pytest.mark.parametrize("prefix", ["v", "larkspool-v"])
def test_a_packages_break_is_not_the_projects(repo, changelog, next_version, prefix):
    repo.commit("feat: start", {f"{name}/go.mod": "module m\n" for name in ("larkspool", "ui")})
    repo.git("tag", f"{prefix}1.0.0")
    repo.git("tag", "ui/v3.0.0")
    change(repo, "feat!: repaint", "ui")
    repo.commit("feat: add shadows", {"ui/shadow.go": "package ui\n", "tests/shadow_test.go": "1"})
    change(repo, "fix: leak", "larkspool")
    assert next_version() == f"{prefix}1.0.1"
    assert next_version("--packages").split() == [f"{prefix}1.0.1", "ui/v4.0.0"]
    assert "Repaint" not in changelog("--unreleased")


def test_below_one_a_feature_takes_the_series_own_step(repo, next_version):
    repo.commit("feat: start", {"Cargo.toml": '[package]\nname = "lark"\n'})
    repo.git("tag", "0.7.1")
    change(repo, "feat: peek")
    assert next_version() == "0.7.2"
    repo.git("tag", "0.8.0")
    change(repo, "feat: poke")
    assert next_version() == "0.9.0"


def test_the_packages_of_a_workspace(repo, pub, run, changelog, next_version):
    crates = {f"crates/{n}/Cargo.toml": f'name = "lark-{n}"\n' for n in ("core", "ui", "net")}
    repo.commit("feat: start", crates)
    repo.git("tag", "lark-core-v1.0.0")
    change(repo, "feat!: repaint", "crates/ui", tag="lark-ui-v3.0.0")
    change(repo, "fix: leak", "crates/core")
    assert next_version("--path", "crates/core") == "lark-core-v1.0.1"
    assert next_version("--path", "crates/net") == "lark-net-v0.1.0"
    assert next_version("--packages").split() == ["lark-core-v1.0.1", "lark-net-v0.1.0"]
    assert "--packages" in run("--next-version", status=2).stderr

    repo.commit("docs: note", {".changeset/a.md": '---\n"lark-ui": minor\n---\n\nAdd themes.\n'})
    assert next_version("--path", "crates/ui") == "lark-ui-v3.1.0"
    for name in crates:
        pub.write(name, "")
    changelog("--packages", "--prepend", "CHANGELOG.md")
    core, ui = ((pub.path / f"crates/{n}/CHANGELOG.md").read_text() for n in ("core", "ui"))
    assert ("Leak" in core, "themes" in core, "Leak" in ui, "themes" in ui) == (1, 0, 0, 1)
    pub.publish()
    assert read_page(pub.content / "releases/lark-ui-v3.0.0.md")[0]["package"] == "lark-ui"


def test_fragments_and_own_lines_are_the_entries(repo, changelog):
    old = "# Changes\n\n## Unreleased\n\n### Fixed\n\n- An old fix\n"
    repo.commit("Start", {"CHANGES.md": old})
    repo.git("tag", "v1.0.0")
    repo.commit("wip", {"src/a.py": "", "newsfragments/12.feature.rst": "Queues can pause.\n"})
    repo.commit("oops", {"src/b.py": "", "CHANGES.md": old + "- Replay keeps\n  every job\n"})
    notes = sections(changelog("--unreleased"))
    assert "- Queues can pause (" in notes["Added"]
    assert "- Replay keeps every job (" in notes["Fixed"]


def test_a_merged_fork_leads_and_its_numbers_are_not_linked(repo, first, changelog):
    change(repo, "fix: leak (#900)")
    branch(repo, "fork", "feat: bundle faster (#5)", "fix: keep maps (#6)")
    repo.merge("feat!: take in the fork (#901)", "fork")
    text = changelog("--unreleased")
    assert sections(text)["Breaking changes"].startswith("\n\n- Take in the fork ([#901]")
    assert "Bundle faster" in text and "/pull/5" not in text


def test_a_page_quotes_the_projects_notes_and_lists_what_shipped(repo, pub, first):
    notes = "v1.1.0\n---\n\nQueues can now be paused.\n\n* Fix CVE-2026-1111: a leak\n\n"
    notes += "v1.0.0\n---\n\nOld."
    undone = change(repo, "feat: peek")
    repo.commit(f'Revert "feat: peek"\n\nThis reverts commit {undone}.')
    secret = repo.commit("Mend the length", {"docs/changelog.md": notes, "docs/1.1.0.r": "x <- 1"})
    repo.git("tag", "v1.1.0")
    pub.publish()
    front, body = read_page(pub.content / "releases/v1.1.0.md")
    assert "> Queues can now be paused." in body and "Old." not in body
    assert "CVE-2026-1111" in body.split("## Security")[1]
    assert front["advisories"] == ["CVE-2026-1111"]
    assert "v1.1.0" not in (pub.site / f"commit/{undone}.html").read_text()
    pub.configure(f"[source]\nwithhold = {secret}\n")
    (pub.content / "releases/v1.1.0.md").unlink()
    pub.publish()
    assert "CVE" not in (pub.content / "releases/v1.1.0.md").read_text()


def test_only_the_remotes_tags_are_releases(tmp_path, repo, pub, first):
    change(repo, "feat: peek", tag="v1.1.0")
    change(repo, "fix: leak")
    git(tmp_path, "clone", "-q", repo, "clone")
    pub.repo = tmp_path / "clone"
    git(pub.repo, "tag", "v1.1.1")
    assert "v1.1.1 is not pushed" in pub.publish().stderr
    git(pub.repo, "tag", "-d", "v1.0.0")
    repo.git("tag", "-d", "v1.1.0")
    pub.publish()
    assert [path.stem for path in pub.site.glob("release/v*")] == ["v1.0.0"]
    assert [path for path in pub.site.rglob("*.*ml") if "v1.1.0.html" in path.read_text()] == []


ANCHORED = '<a name="1.0.0"></a>\n## 1.0.0 (2026-01-01)\n\n### Features\n\n* start\n'
NOISY = "## Unreleased\n\n### Python 3.12 support\n\nMine.\n\n"
NOISY += "<!--\n## 1.1.0\n-->\n\n## Upgrading to 1.1.0\n\n"

# What stays above the new section, how that starts, and what stays below it.
FILES = [
    ("", '<a name="1.1.0"></a>\n## 1.1.0 (2026-03-02)\n\n### Features\n\n* Peek', ANCHORED),
    ("News\n\n", "**v1.1.0**\n", "**v1.0.0**\n\n- Start\n"),
    ("", "v1.1.0:\n", "v1.0.0:\n  - Start\n"),
    ("# News\n\n", "## [1.1.0]", "<h2>1.0.0</h2>\n"),
    (
        NOISY,
        "## [1.1.0] - 2026-03-02\n\n### Added\n\n- Peek",
        "## [1.0.0] - 2026-01-01\n### Added\n",
    ),
    (
        "",
        "# v1.1.0\n\n## What's Changed\n\n* Peek by Ada",
        "# v1.0.0\n## What's Changed\n* Start\n",
    ),
]


def test_prepend_follows_the_file(repo, pub, first, run):
    change(repo, "feat: peek")
    for above, new, below in FILES:
        path = pub.write("CHANGELOG.md", above + below)
        said = run("--tag", "v1.1.0", "--prepend", "CHANGELOG.md").stderr
        text = path.read_text()
        assert text.startswith(above + new) and text.endswith("\n\n" + below)
        assert ("under Unreleased" in said) == (above == NOISY)
        run("--tag", "v1.1.0", "--prepend", "CHANGELOG.md")
        assert path.read_text() == text


def test_a_shallow_clone_gives_no_version_and_no_file(tmp_path, repo, pub, first, run):
    change(repo, "fix: leak")
    change(repo, "fix: race")
    git(tmp_path, "clone", "-q", "--depth=1", f"file://{repo}", "shallow")
    pub.repo = tmp_path / "shallow"
    for options in (["--next-version"], ["--prepend", "NEW.md"]):
        done = run(*options, status=1)
        assert done.stdout == "" and "--unshallow" in done.stderr
    assert not (pub.path / "NEW.md").exists()


def test_options_are_obeyed_or_refused(repo, first, run, changelog):
    for folder in "abc":
        change(repo, f"fix: mend {folder}", folder)
    both = changelog("--unreleased", "--path", "a", "--path", "b", "--format", "json")
    assert titles(json.loads(both)[0]) == ["mend a", "mend b"]
    change(repo, "fix: time", when="2036-01-01")
    assert "## [1.0.1] - 2026-03-02" in changelog("--tag", "v1.0.1")
    for options in (
        "--since 2026-03-01",
        "--repo x",
        "--latest --tag v3",
        "--tag v1.0.0",
        "--pre a",
    ):
        assert options.split()[-2] in run(*options.split(), status=2).stderr


class RandomHistory:
    """Lines of one project, which merge topics and each other, beside a package's tags."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.script, self.holds, self.tags = [], {0: frozenset()}, {}
        self.heads = {"main": self.commit("main", "chore: start", [])}
        self.versions = {"main": (1, 0, 0)}
        self.tag("v1.0.0", self.heads["main"])
        for _ in range(50):
            line = self.random.choice(sorted(self.heads))
            steps = [self.work, self.work, self.topic, self.release, self.merge_forward]
            self.random.choice(steps)(line)

    def commit(self, line, message, parents, title=None):
        mark = len(self.holds)
        self.holds[mark] = frozenset({title} - {None}).union(*(self.holds[p] for p in parents))
        self.script += [f"commit refs/heads/{line}", f"mark :{mark}"]
        self.script += [f"committer Ada Quill <a@example.org> {1772442000 + 60 * mark} +0000"]
        self.script += [f"data {len(message)}", message]
        self.script += [f"{word} :{p}" for word, p in zip(("from", "merge"), parents, strict=False)]
        self.script += [f"M 644 inline src/{mark}.txt", "data 1", "x", ""]
        return mark

    def tag(self, name, mark):
        self.tags[name] = mark
        self.script += [f"reset refs/tags/{name}", f"from :{mark}", ""]

    def message(self, line):
        title = f"part {len(self.holds)}"
        kind = self.random.choice(["fix", "feat", "feat!"]) if line == "main" else "fix"
        return f"{kind}: {title}", title

    def work(self, line):
        message, title = self.message(line)
        self.heads[line] = self.commit(line, message, [self.heads[line]], title)

    def topic(self, line):
        message, title = self.message(line)
        tip = self.commit("topic", message, [self.heads[line]], title)
        self.work(line)
        self.heads[line] = self.commit(line, "Merge branch 'topic'", [self.heads[line], tip])

    def release(self, line):
        self.work(line)
        major, minor, patch = self.versions[line]
        version = (major, minor + 1, 0) if line == "main" else (major, minor, patch + 1)
        self.versions[line] = version
        self.tag("v{}.{}.{}".format(*version), self.heads[line])
        self.tag(f"tool@9.{len(self.holds)}.0", self.heads[line] - 1)
        if line == "main" and self.random.random() < 0.5:
            name = f"{major}.{minor + 1}.x"
            self.heads[name], self.versions[name] = self.heads[line], version

    def merge_forward(self, line):
        higher = [name for name in self.heads if self.versions[name][:2] > self.versions[line][:2]]
        if higher:
            into = self.random.choice(sorted(higher))
            parents = [self.heads[into], self.heads[line]]
            if not self.holds[parents[1]] <= self.holds[parents[0]]:
                self.heads[into] = self.commit(into, f"Merge branch '{line}'", parents)


@pytest.mark.parametrize("seed", range(42, 52))
def test_each_release_lists_what_its_predecessor_lacks(repo, changelog, next_version, seed):
    history = RandomHistory(seed)
    history.work("main")
    repo.git("fast-import", "--quiet", "--force", input="\n".join(history.script) + "\n")
    ends = history.tags | {"main": history.heads["main"], None: 0}
    releases = json.loads(changelog("--format", "json"))
    assert {release["end"] for release in releases} == {"main"} | {
        t for t in history.tags if t[0] == "v"
    }

    def numbers(tag):
        return tuple(map(int, tag.removeprefix("v").split(".")))

    for release in releases:
        if release["previous"]:
            lacks = history.holds[ends[release["end"]]] - history.holds[ends[release["previous"]]]
            assert titles(release) == sorted(lacks), release["end"]
            assert not release["tag"] or numbers(release["previous"]) < numbers(release["tag"])
    following = next_version()
    assert following not in history.tags and numbers(following) > history.versions["main"]
