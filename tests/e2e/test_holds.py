"""What may not be told is on no page, however it came to be so."""

import json
import shutil
from pathlib import Path

import pytest
from fake_github import FakeGitHub
from harness import Publication, Repo, git, read_page, snapshot, write
from links import broken_links
from secrecy import World

DAY = "2026-03-02"
SUBJECT = "auth: fix heap overflow in quince parser"
LINE = "check_medlar_length(token);\n"


def holders(*folders, words=("quince", "medlar")):
    paths = [path for folder in folders for path in Path(folder).rglob("*") if path.is_file()]
    return [str(p) for p in paths if any(w.encode() in p.read_bytes() + bytes(p) for w in words)]


def covering(pub, sha):
    return [day for day in pub.episodes() if sha in pub.episode(day)[0]["commits"]]


def rebase(repo, base, when="2026-03-12"):
    repo.git("rebase", "-q", "--force-rebase", base, when=when)


@pytest.fixture
def sec(repo):
    """A fix inside a release, whose line is context for the next commit."""
    repo.base = repo.commit("Add the core", {"src/core.c": "start();\n"})
    sha = repo.commit(f"{SUBJECT} (#41)", {"src/core.c": "start();\n" + LINE})
    repo.commit("Add a farewell", {"src/core.c": f"start();\n{LINE}leave();\n"}, author="Bram Osk")
    repo.git("tag", "v1.0.0")
    repo.other = repo.commit("Document the queue", {"README.md": "A queue.\n"}, when="2026-03-10")
    return sha


@pytest.fixture
def remote(repo, tmp_path):
    git(tmp_path, "init", "-q", "--bare", "-b", "main", "remote.git")
    repo.git("remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"


def hold(pub, way, sha):
    if way == "withhold":
        pub.configure(f"[source]\nwithhold = {sha[:8]}\n")
    elif way == "hide":
        pub.edit(pub.commit_path(sha), hidden=True)
    else:
        pub.run("redact", sha, "--no-audio")


@pytest.mark.parametrize("way", ["withhold", "hide"])
def test_a_hold_reaches_closed_pages_and_can_be_lifted(pub, sec, way):
    pub.publish(audio=way == "withhold")
    before, guid = pub.snapshot(), pub.episode(DAY)[0]["guid"]
    hold(pub, way, sec)
    pub.publish(audio=way == "withhold")
    assert holders(pub.site, words=("quince", "medlar", sec[:7])) == []
    assert broken_links(pub.site) == [] and pub.episode(DAY)[0]["guid"] == guid
    if way == "withhold":
        assert pub.snapshot()[f"site/audio/{DAY}.mp3"] != before[f"site/audio/{DAY}.mp3"]
        pub.configure("")
    else:
        pub.edit(pub.commit_path(sec), hidden=False)
    pub.publish()
    assert covering(pub, sec) == [DAY] and (pub.site / f"commit/{sec}.html").exists()
    after = pub.snapshot()
    changed = {
        name for name in before if name.startswith("content") and before[name] != after[name]
    }
    assert [Path(name).stem for name in changed] == [sec] * (way == "hide")


@pytest.mark.parametrize("way", ["withhold", "hide", "redact"])
def test_a_hold_outlasts_a_rebase(repo, pub, sec, tmp_path, way):
    pub.publish()
    hold(pub, way, sec)
    pub.publish()
    repo.git("tag", "-d", "v1.0.0")
    rebase(repo, repo.base)
    git(tmp_path, "clone", "-q", f"file://{repo}", "fresh")
    pub.repo = tmp_path / "fresh"
    shutil.rmtree(pub.cache)
    pub.publish()
    assert holders(pub.site) == [] and covering(pub, repo.head()) == ["2026-03-10"]


@pytest.mark.parametrize("was_told", [False, True])
def test_what_is_read_from_the_code_and_the_notes_is_held_too(repo, pub, was_told):
    header, notes = "include/lark.h", "CHANGELOG.md"
    start, old_notes = "int lark_start(void);\n", "## 0.9.0\n\n- The first release.\n"
    repo.commit("Add the core", {header: start, notes: old_notes})
    repo.git("tag", "v0.9.0")
    added = (
        "/** Refuses a medlar token that is too long. */\nint lark_check_quince(int length%s);\n"
    )
    entry = "- Fixed an overflow of the medlar buffer.\n"
    files = {header: start + added % "", notes: f"## Unreleased\n\n{entry}\n{old_notes}"}
    sha = repo.commit(SUBJECT, files)
    start = "int lark_start(int flags);\n"
    new_notes = f"## 1.0.0\n\n{entry}- Starting takes flags.\n\n{old_notes}"
    repo.commit("Pass flags", {header: start + added % ", int flags", notes: new_notes})
    repo.git("tag", "v1.0.0")
    repo.commit("Tidy the queue", when="2026-03-10")
    if was_told:
        pub.publish()
        assert holders(pub.site / "release")
    hold(pub, "withhold", sha)
    pub.publish()
    assert holders(pub.site, pub.content) == []
    assert "lark_start" in (pub.site / "release/v1.0.0.html").read_text()
    for command in (["api", "v0.9.0..v1.0.0"], ["changelog"], ["report"], ["digest", DAY]):
        printed = pub.run(*command, "--repo", repo).stdout
        assert "quince" not in printed and "medlar" not in printed, command


@pytest.mark.parametrize("clone", ["whole", "shallow"])
def test_what_later_work_makes_of_a_held_commit_is_held_too(repo, pub, tmp_path, clone):
    header = "include/lark.h"
    repo.commit("Add the core", {header: "int lark_parse(char *text);\n"})
    repo.git("tag", "v0.9.0")
    code = "int lark_parse(char *text, int medlar_limit);\nint lark_check_quince(void);\n"
    readme = "# Headers\n\nThese headers guard the medlar buffer against long tokens.\n"
    sha = repo.commit(SUBJECT, {header: code, "include/README.md": readme}, when="2026-03-03")
    repo.commit("Add a note", when="2026-03-04")
    repo.git("tag", "v0.9.1")
    repo.commit(
        "Pass flags", {header: "int lark_parse(char *text, int medlar_limit, int flags);\n"}
    )
    repo.git("tag", "v1.0.0")
    repo.commit("Tidy the queue", when="2026-03-10")
    pub.publish()
    before = snapshot(pub.content)
    hold(pub, "withhold", sha)
    if clone == "shallow":
        git(tmp_path, "clone", "-q", "--depth=4", f"file://{repo}", "shallow")
        pub.repo = tmp_path / "shallow"
    pub.publish()
    assert holders(pub.site) == []
    for command in (["api", "v1.0.0"], ["changelog", "v1.0.0"]):
        printed = pub.run(*command, "--repo", repo).stdout
        assert "lark_parse" in printed and "quince" not in printed and "medlar" not in printed
    pub.repo = repo
    pub.configure("")
    pub.publish()
    assert covering(pub, sha) == ["2026-03-03"]
    assert snapshot(pub.content) == before


def test_a_release_tool_does_not_tell_a_held_commit(repo, pub):
    repo.commit("Add the core", {"CHANGELOG.md": "# Changes\n", "NEWS": "News\n"})
    fragment = {
        ".changeset/a.md": "---\nlark: patch\n---\n\nThe medlar buffer holds long tokens.\n"
    }
    sha = repo.commit("fix(auth): stop the overflow in the quince parser (#41)", fragment)
    item = f"* **auth:** stop the overflow in the quince parser ({sha[:7]})\n"
    files = {
        "CHANGELOG.md": "# Changes\n\n## 1.0.0\n\n- The medlar buffer holds\n  long tokens.\n",
        "NEWS": f"News\n\n{item}",
    }
    repo.commit(f"Release 1.0.0\n\n{item}* Paging is faster.\n", files, when="2026-03-10")
    repo.git("tag", "v1.0.0")
    pub.publish()
    assert "medlar" in (pub.content / "reports/2026-W11.md").read_text()
    hold(pub, "withhold", sha)
    pub.publish()
    assert holders(pub.site, pub.content) == []
    assert "Paging is faster" in pub.commit(repo.head())[1]


def test_a_quote_of_a_releases_own_notes_leaves_and_comes_back(repo, pub):
    repo.commit("Add the core")
    sha = repo.commit(SUBJECT)
    repo.commit("Add paging", when="2026-03-10")
    repo.git("tag", "-am", "This release mends the medlar buffer for good.", "v1.0.0")
    pub.publish()
    before = holders(pub.content)
    assert str(pub.content / "episodes/2026-03-10.md") in before
    hold(pub, "withhold", sha)
    pub.publish()
    assert holders(pub.site, pub.content) == []
    pub.configure("")
    pub.publish()
    assert sorted(holders(pub.content)) == sorted(before) and covering(pub, sha) == [DAY]


def test_a_pick_on_a_release_branch_is_known_by_its_patch(repo, pub):
    base = repo.commit("Add the core", {"include/lark.h": "int lark_start(void);\n"})
    repo.git("tag", "v0.9.0")
    files = {"include/lark.h": "int lark_start(void);\nint lark_check_quince(void);\n"}
    repo.commit("Add a note")
    hold(pub, "withhold", repo.commit(SUBJECT, files))
    repo.git("checkout", "-qb", "0.9.x", base)
    repo.commit("Mind the medlar", files, author="Cleo Varn")
    repo.git("tag", "v0.9.1")
    repo.git("checkout", "-q", "main")
    pub.publish()
    assert holders(pub.site, pub.content) == []
    assert "quince" not in pub.run("api", "v0.9.1", "--repo", repo).stdout


def test_a_tag_that_was_moved_to_unpushed_work_tells_none_of_it(repo, pub, remote):
    repo.commit("Add the core")
    repo.git("tag", "v1.0.0")
    repo.git("push", "-q", "--tags", "origin", "main")
    repo.commit(SUBJECT)
    repo.git("tag", "-f", "v1.0.0")
    pub.publish()
    assert holders(pub.site, pub.content) == []


def test_a_held_change_is_no_work_in_progress(repo, pub):
    with FakeGitHub() as github:
        pub.configure(github.config())
        repo.commit("Add the core")
        for number, title in ((40, "Add paging"), (41, SUBJECT)):
            github.add_pull(number, title, created="2026-03-03T09:00:00Z")
        pub.publish(now="2026-03-10", env=github.env())
        assert holders(pub.content / "reports")
        sha = repo.commit(f"{SUBJECT} (#41)", when="2026-03-11")
        repo.commit("Tidy the queue")
        opened = {"created": "2026-03-11T13:00:00Z"}
        github.add_pull(42, f"[1.x] {SUBJECT}", **opened)
        github.add_pull(43, "Mind the medlar", body="A backport of #41.", **opened)
        pub.configure(f"[source]\nwithhold = {sha}\n{github.config()}")
        pub.publish(now="2026-03-12", env=github.env())
    assert holders(pub.site, pub.content) == []
    assert "Add paging" in (pub.content / "reports/2026-W10.md").read_text()


def test_a_hold_is_known_by_its_patch_alone(repo, pub, sec):
    hold(pub, "withhold", sec)
    pub.publish()
    repo.git("reset", "-q", "--hard", repo.base)
    repo.commit("Mind the quince", {"src/core.c": "start();\n  " + LINE}, author="Cleo Varn")
    repo.commit("Add a note", when="2026-03-12")
    assert "repeats or reverts" in pub.publish().stderr
    assert holders(pub.site, pub.content) == []


def test_a_listed_hash_that_was_rewritten_unseen_stops_the_run(repo, pub, sec):
    hold(pub, "withhold", sec)
    rebase(repo, repo.base)
    assert "on no branch" in pub.publish(status=2).stderr
    assert not pub.commits()


def test_a_hold_follows_a_revert_and_its_revert(repo, pub):
    repo.commit("Add the core")
    repo.commit(f"{SUBJECT}\n\nTrunkcast: skip", {"src/auth.c": LINE})
    repo.git("revert", "--no-edit", "HEAD")
    repo.git("revert", "--no-edit", "HEAD")
    last = repo.commit("Tidy the queue")
    pub.publish()
    assert holders(pub.site, pub.content) == [] and last in pub.commits()
    assert "quince" not in pub.run("changelog", "--repo", repo).stdout


def test_the_record_carries_its_own_rules(repo, pub, sec, tmp_path):
    pub.configure(f"[source]\nwithhold = {sec}\n[podcast]\nevery = week\n")
    pub.publish()
    assert holders(pub.content, words=("quince", "medlar", sec[:7])) == []
    assert json.loads((pub.content / "show.json").read_text())["format"] == 2
    copy = Publication(tmp_path / "copy", repo)
    shutil.copytree(pub.content, copy.content)
    plan = copy.run("redact", repo.other, "--repo", repo, "--no-audio").stdout
    changed = {name for name, _ in snapshot(pub.content).items() ^ snapshot(copy.content).items()}
    assert changed == {
        word[8:] for word in plan.split("Redacted")[0].split() if "content/" in word
    } - {""}
    copy.publish()
    assert holders(copy.content, copy.site) == [] and copy.episodes() == ["2026-03-08"]


def test_the_settings_on_the_trunk_do_not_give_the_hash_away(repo, pub, sec):
    text = f"[source]\nwithhold = {sec}\n"
    settings = repo.commit("Set the news up", {"trunkcast.ini": text})
    pub.configure(text)
    pub.publish()
    assert "withhold" in pub.commit(settings)[1]
    assert holders(pub.site, pub.content, words=[sec[:7]]) == []


def test_an_edited_page_that_tells_it_stays_as_it_is_and_off_the_site(repo, pub, sec):
    pub.publish()
    episode = pub.content / f"episodes/{DAY}.md"
    child = pub.commit_path(repo.git("rev-parse", "v1.0.0"))
    for path in (episode, child):
        pub.edit(path, note="Ours")
    texts = episode.read_text(), child.read_text()
    hold(pub, "withhold", sec)
    said = pub.publish().stderr
    assert f"episodes/{DAY}.md is kept off" in said and f"{child.name} is kept off" in said
    assert (episode.read_text(), child.read_text()) == texts
    shutil.rmtree(pub.cache)
    pub.run("render")
    assert holders(pub.site) == [] and broken_links(pub.site) == []

    pub.run("redact", sec[:8], "--repo", repo, "--no-audio")
    assert holders(episode.parent) == [] and (pub.site / f"episode/{DAY}.html").exists()


def test_a_delay_counts_from_the_run_that_first_saw_the_commit(repo, pub):
    repo.commit("Add the core", {"src/core.c": "start();\n"})
    pub.configure("[source]\ndelay = 3\n")
    pub.publish(now="2026-03-10")
    sha = repo.commit(SUBJECT, {"src/core.c": "start();\n" + LINE}, when="2026-03-05")
    for day in (10, 12):
        pub.publish(now=f"2026-03-{day}")
        assert holders(pub.site, pub.content, words=("quince", sha[:7])) == []
        shutil.rmtree(pub.cache)
    pub.publish(now="2026-03-13")
    assert len(covering(pub, sha)) == 1


def test_a_delayed_line_is_no_context_for_a_child_with_an_older_date(repo, pub):
    repo.commit("Add the core", {"src/core.c": "start();\n"})
    repo.commit(SUBJECT, {"src/core.c": "start();\n" + LINE}, when="2026-03-19")
    child = repo.commit(
        "Add an end", {"src/core.c": f"start();\n{LINE}end();\n"}, when="2026-03-04"
    )
    pub.configure("[source]\ndelay = 3\n")
    pub.publish()
    assert child in pub.commits() and holders(pub.site, pub.content) == []


@pytest.mark.parametrize("end", ["release", "tell"])
def test_an_embargo_holds_until_a_release(repo, pub, end):
    repo.commit("Add the core")
    policy = repo.commit("docs: say how an embargo works\n\nDo not announce fixes that need one.")
    sha = repo.commit(f"{SUBJECT}\n\nUnder embargo: do not announce.")
    assert f"tell = {sha[:12]}" in pub.publish().stderr
    assert holders(pub.site, pub.content) == [] and policy in pub.commits()
    assert "quince" not in pub.run("changelog", "--repo", repo).stdout
    assert "quince" in pub.run("changelog", "--repo", repo, "--tag", "v1.0.0").stdout
    if end == "release":
        repo.git("tag", "v1.0.0")
    else:
        pub.configure(f"[source]\ntell = {sha[:12]}\n")
    pub.publish()
    assert sha in pub.commits() and not (pub.content / "holds.json").exists()


def test_security_is_no_news_before_its_advisory_or_release(repo, pub):
    repo.commit("Add the core")
    quiet = repo.commit(f"{SUBJECT}\n\nA long token overflowed the buffer, and crashed the server.")
    labelled = repo.commit("Fix a path traversal in the spool")
    feature = repo.commit("feat: add a pause button")
    sample = repo.commit("Try the linker on CVE-2020-12345", {"tests/test_links.c": "int t;\n"})
    pub.publish()
    kinds = [pub.commit(sha)[0]["kind"] for sha in (quiet, labelled, sample)]
    assert kinds == ["fix", "fix", "test"]
    assert pub.episode(DAY)[0]["lead"] == feature
    assert "quince" not in (pub.site / "breaking.xml").read_text()
    repo.git("tag", "v1.0.0")
    named = repo.commit("Bound the header's length\n\nFixes CVE-2026-1234.")
    pub.publish()
    assert [pub.commit(sha)[0]["kind"] for sha in (labelled, named)] == ["security"] * 2


@pytest.mark.parametrize("what", ["tip", "middle"])
def test_what_left_the_trunk_leaves_the_site(repo, pub, remote, tmp_path, what):
    base = repo.commit("Add the core")
    gone = repo.commit(
        "Log in to the quince host\n\nThe word is medlar.", {"src/login.c": "in();\n"}
    )
    repo.git("push", "-q", "origin", "main")
    git(tmp_path, "clone", "-q", "--depth=1", f"file://{remote}", "old")
    pub.publish()
    repo.git("reset", "-q", "--hard", base)
    if what == "middle":
        repo.commit("Tidy the queue")
    repo.git("push", "-qf", "origin", "main")
    git(tmp_path, "clone", "-q", f"file://{remote}", "fresh")
    pub.repo = tmp_path / "fresh"
    pub.publish()
    assert holders(pub.site, pub.content) == [] and covering(pub, gone) == []

    # A clone that is out of date proves nothing.
    newest = repo.commit("Add a pause")
    repo.git("push", "-q", "origin", "main")
    Publication(pub.path, repo).publish()
    pub.publish()
    assert "Add a pause" in (pub.site / f"commit/{newest}.html").read_text()


@pytest.mark.parametrize("written_by", ["this release", "1.0.0"])
def test_a_purge_tells_nothing_again(repo, pub, tmp_path, written_by):
    files = [
        {"medlar.txt": "x\n", "src/a.c": "a();\n"},
        {"src/b.c": "b();\n"},
        {"src/c.c": "c();\n"},
    ]
    days = ["2026-03-02", "2026-03-03", "2026-03-04"]
    repo.commit("Begin")
    old = [repo.commit(f"Add part {n}", files[n], when=days[n]) for n in range(3)]
    pub.publish()
    for sha in old if written_by == "1.0.0" else []:
        front, body = pub.commit(sha)
        del front["identity"]
        write(pub.commit_path(sha), json.dumps(front) + "\n\n" + body)
    purged = Repo(tmp_path / "purged")
    purged.commit("Begin")
    del files[0]["medlar.txt"]
    new = [purged.commit(f"Add part {n}", files[n], when=days[n]) for n in range(3)]
    if written_by == "this release":
        rebase(purged, "HEAD~3", when="2026-03-20")
        new = purged.git("rev-list", "--reverse", "-3", "HEAD").split()
    pub.repo = purged
    pub.publish()
    assert pub.episodes() == days and [covering(pub, sha) for sha in new] == [[d] for d in days]
    for before, after in zip(old, new, strict=True):
        assert f"{after}.html" in (pub.site / f"commit/{before}.html").read_text()
    assert holders(pub.site) == []


@pytest.mark.parametrize("state", ["trunk", "feature", "detached"])
def test_only_what_the_remote_has_is_published(repo, pub, remote, state):
    pushed = repo.commit("Add the core")
    repo.git("push", "-q", "origin", "main")
    if state != "trunk":
        repo.git("checkout", "-q", *(["-b", "topic"] if state == "feature" else ["--detach"]))
    local = repo.commit("Try the quince")
    repo.git("tag", "v0.1.0")
    assert "left out: 1" in pub.publish().stderr
    assert pub.commits() == {pushed} and holders(pub.site, pub.content) == []
    assert json.loads((pub.content / "show.json").read_text())["branch"] == "main"
    assert "quince" in pub.run("explain", local, "--repo", repo).stdout


def test_a_rename_in_the_mailmap_reaches_closed_pages(repo, pub):
    sha = repo.commit("spool: add a pause button", author="Quince Medlar <qm@example.org>")
    repo.commit("Tidy the queue", when="2026-03-10")
    pub.publish()
    (old_page,) = pub.site.glob("author/quince*.html")
    repo.commit("Update the names", {".mailmap": "Cleo Varn <qm@example.org>\n"})
    pub.publish()
    assert holders(pub.site, pub.content, words=["Quince", "Medlar"]) == []
    assert pub.commit(sha)[0]["authors"] == ["Cleo Varn"] and "cleo-varn" in old_page.read_text()
    assert "Cleo Varn" in pub.episode(DAY)[1] and broken_links(pub.site) == []


def test_a_first_run_gives_a_misdated_commit_its_parents_day(repo, pub):
    repo.commit("Add the core")
    early = repo.commit("Add a pause", when="2025-01-01")
    repo.commit("Tidy the queue", when="2026-03-04")
    pub.publish()
    assert pub.commit(early)[0]["day"] == DAY


def test_a_slip_in_hidden_stops_the_run(pub, sec):
    pub.publish()
    pub.edit(pub.commit_path(sec), hiden=True)
    assert 'did you mean "hidden"' in pub.publish(status=1).stderr


def test_redacted_words_go_however_they_are_written(repo, pub):
    comment = "/* Thanks to Zo\u00eb\n * Quince for this. */\nint a;\n"
    repo.commit("Add the core", {"src/a.c": comment}, author="Zoe\u0308 Quince")
    repo.commit("Log in with medlar-one\n\nIt used sloe!9x@damson.org, and medlar-two before that.")
    pub.publish()
    pub.run("redact", "--person", "Zoe\u0308 Quince", "--no-audio")
    pub.run("redact", "--text", "--no-audio", input="medlar-one\nmedlar-two\nsloe!9x@damson.org\n")
    assert holders(pub.site, pub.content, words=("Quince", "medlar", "sloe")) == []
    done = pub.run("redact", "--person", "Nobody Here", "--no-audio", status=1)
    assert "nothing in content/ matches" in done.stderr and "Redacted" not in done.stdout


@pytest.mark.parametrize("finisher", ["publish", "redact"])
@pytest.mark.parametrize("what", ["person", "commit"])
def test_a_redaction_that_was_cut_short_is_finished(repo, pub, sec, remote, what, finisher):
    pub.configure(f"[source]\nrepo = {repo}\n[deploy]\nremote = {remote}\n")
    pub.publish()
    arguments = ["--person", "Bram Osk"] if what == "person" else [sec]
    # A folder where a page is staged stops the run half way, as a kill would.
    obstacle = pub.content / f"episodes/{DAY}.md.tc-new"
    write(obstacle / "x", "")
    pub.run("redact", *arguments, "--no-audio", status=1)
    shutil.rmtree(obstacle)
    assert "not finished" in pub.run("deploy", status=1).stderr
    pub.run(finisher, *(arguments if finisher == "redact" else []), "--no-audio")
    assert holders(pub.site, pub.content, words=["Bram"] if what == "person" else ["quince"]) == []
    assert "unfinished" not in read_page(pub.content / "redactions.json")[0]


def test_a_random_sequence(tmp_path):
    World(tmp_path, 0).play(12)
