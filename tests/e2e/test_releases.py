"""Release pages and `trunkcast changelog`."""

import json
import re

import pytest
from harness import Publication, git, read_page, snapshot

FORGE = "https://github.com/acme/larkspool"


@pytest.fixture
def changelog(pub):
    return lambda *args, **options: (
        pub.run("changelog", "--repo", pub.repo, *args, **options).stdout
    )


def change(repo, message, **options):
    """A commit in a file of its own, so that it can be picked and merged anywhere."""
    return repo.commit(message, {f"src/part{repo.count}.c": "static int part;\n"}, **options)


def revert(repo, sha):
    subject = repo.git("log", "-1", "--format=%s", sha)
    return repo.commit(f'Revert "{subject}"\n\nThis reverts commit {sha}.')


def releases(text):
    """The entries of each release of a changelog, in lower case, by its name."""
    parts = re.split(r"^## \[(.*?)\].*", text, flags=re.MULTILINE)[1:]
    return {
        name: sorted(re.findall(r"^[-*] (.*?) \([\[#0-9a-f]", body.lower(), re.MULTILINE))
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def page(pub, tag):
    return read_page(pub.content / f"releases/{tag}.md")


@pytest.fixture
def first(repo):
    repo.git("remote", "add", "origin", FORGE + ".git")
    sha = change(repo, "feat: start")
    repo.git("tag", "v1.0.0")
    return sha


def test_a_changelog_has_the_usual_form_and_leaves_no_file(repo, pub, first, changelog):
    change(repo, "feat!: take bytes (#2)\n\nBREAKING CHANGE: Multiply each size by 1024.")
    change(repo, "fix: close the file (#3)", author="Dov Ilmer")
    repo.git("tag", "-a", "-m", "Two", "v2.0.0", when="2026-03-05")
    change(repo, "Add a way to peek")
    text = changelog()
    assert text.startswith("# Changelog\n")
    assert re.findall(r"^## .*", text, re.MULTILINE) == [
        "## [Unreleased]",
        "## [2.0.0] - 2026-03-05",
        "## [1.0.0] - 2026-03-02",
    ]
    notes = changelog("v1.0.0..v2.0.0")
    assert notes in text
    assert notes == changelog("v2.0.0") == changelog("--latest")
    assert re.findall(r"^### (.*)", notes, re.MULTILINE) == [
        "Breaking changes",
        "Fixed",
        "Contributors",
        "New contributors",
    ]
    assert "“Multiply each size by 1024.”" in notes
    assert f"Dov Ilmer ([#3]({FORGE}/pull/3))" in notes
    assert f"[2.0.0]: {FORGE}/compare/v1.0.0...v2.0.0" in notes
    assert f"[Unreleased]: {FORGE}/compare/v2.0.0...main" in text
    assert "\n\n\n" not in text
    tags = [release["tag"] for release in json.loads(changelog("--format", "json"))]
    assert tags == [None, "v2.0.0", "v1.0.0"]
    assert snapshot(pub.path) == {}


def test_ancestry_decides_and_a_merge_is_one_entry(repo, changelog):
    change(repo, "feat: start")
    repo.git("switch", "-qc", "x")
    change(repo, "feat: x", author="Bram Osk")
    change(repo, "fix a typo in x", author="Bram Osk")
    repo.git("switch", "-q", "main")
    change(repo, "feat: y")
    repo.git("tag", "v1.0.0")
    repo.merge("Merge pull request #7 from u/x\n\nfeat: x", "x")
    repo.git("tag", "v1.1.0")
    text = changelog()
    assert releases(text) == {"1.1.0": ["x"], "1.0.0": ["start", "y"]}
    assert "(#7), by Bram Osk" in text


def test_the_final_version_wins(repo, changelog):
    change(repo, "feat: a")
    repo.git("tag", "v1.0.0-rc1")
    change(repo, "feat: b")
    for tag in ("v1.0.0-rc2", "v1.0.0", "v1"):
        repo.git("tag", tag)
    change(repo, "feat: c")
    repo.git("tag", "v1.1.0-rc1")
    assert releases(changelog()) == {"1.1.0-rc1": ["c"], "1.0.0": ["a", "b"]}
    assert releases(changelog("v1.0.0-rc1..v1.0.0")) == {"1.0.0": ["b"]}


def test_only_tags_that_spell_a_version_are_releases(repo, pub, changelog):
    for tag in ("ciflow/default/5009", "v0.1.0", "1.2", "curl-8_17_0", "pkg@1.2.3", "before_x"):
        repo.git("tag", "trunk/" + change(repo, f"feat: part {repo.count}"))
        repo.git("tag", tag)
    assert list(releases(changelog())) == ["Unreleased", "pkg@1.2.3", "1.2", "0.1.0"]
    assert "curl-8_17_0" in releases(changelog("--packages"))
    pub.configure("[source]\nreleases = ^before_\n")
    assert list(releases(changelog())) == ["before_x"]


@pytest.fixture
def branched(repo):
    """Releases on side branches, which pick fixes from the trunk."""
    change(repo, "feat: start")
    repo.git("branch", "release/1.0")
    fixes = [change(repo, f"fix: {name}") for name in ("leak", "race", "hang (#9)", "crash")]
    change(repo, "feat: peek")
    repo.git("branch", "release/1.1")
    change(repo, "feat: later")
    repo.git("switch", "-q", "release/1.0")
    repo.git("cherry-pick", "-x", fixes[0])
    repo.git("tag", "v1.0.0")
    repo.git("cherry-pick", fixes[1])
    change(repo, "[release/1.0] fix: hang (#9) (#12)")
    repo.git("tag", "v1.0.1")
    repo.git("switch", "-q", "release/1.1")
    change(repo, "fix: branch only")
    repo.git("tag", "v1.1.0")
    repo.git("switch", "-q", "release/1.0")
    repo.git("cherry-pick", "-x", fixes[3], when="2026-03-09")
    repo.git("tag", "v1.0.2")
    repo.git("switch", "-q", "main")
    return fixes


def test_a_pick_is_listed_in_each_release_whose_predecessor_lacks_it(branched, changelog):
    assert releases(changelog()) == {
        "Unreleased": ["later"],
        "1.1.0": ["branch only", "crash", "peek"],
        "1.0.2": ["crash"],
        "1.0.1": ["hang", "race"],
        "1.0.0": ["leak", "start"],
    }
    assert releases(changelog("v1.0.2")) == {"1.0.2": ["crash"]}
    assert releases(changelog("v1.0.1..v1.1.0")) == {"1.1.0": ["branch only", "crash", "peek"]}


def test_a_url_gives_the_same_release_pages(tmp_path, repo, pub, branched):
    fetched = Publication(tmp_path / "fetched", f"file://{repo}")
    for publication in (pub, fetched):
        publication.publish()
    assert snapshot(fetched.content / "releases") == snapshot(pub.content / "releases")
    front, body = page(pub, "v1.0.1")
    assert front["commits"] == branched[1:3]
    assert f"(../commit/{branched[1]}.html)" in body


def test_a_withheld_fix_does_not_leak_through_its_pick(pub, branched, changelog):
    assert "leak" in changelog().lower()
    pub.configure(f"[source]\nwithhold = {branched[0]}\n")
    text = changelog().lower()
    assert "crash" in text and "leak" not in text


def test_a_redaction_reaches_closed_pages(repo, pub, branched):
    pub.publish()
    pub.run("redact", branched[1], "--repo", pub.repo)
    for path in [*pub.content.glob("releases/*"), *pub.content.glob("reports/*")]:
        assert not re.search(rf"\brace\b|{branched[1][:7]}", path.read_text(), re.IGNORECASE)
    assert page(pub, "v1.0.1")[0]["commits"] == [branched[2]]


def test_a_release_branch_that_is_merged_back_is_no_news(repo, first, changelog):
    repo.git("switch", "-qc", "hotfix")
    change(repo, "fix: leak")
    repo.git("tag", "v1.0.1")
    repo.git("switch", "-q", "main")
    change(repo, "feat: peek")
    repo.merge("Merge branch 'hotfix'", "hotfix")
    assert releases(changelog()) == {"Unreleased": ["peek"], "1.0.1": ["leak"], "1.0.0": ["start"]}


def test_a_merge_of_a_whole_line_is_told_by_its_parts(repo, first, changelog):
    repo.git("switch", "-qc", "develop")
    change(repo, "feat: peek")
    repo.git("switch", "-qc", "x")
    change(repo, "wip", author="Bram Osk")
    repo.git("switch", "-q", "develop")
    repo.merge("Merge pull request #7 from u/x\n\nfix: leak", "x")
    repo.git("switch", "-q", "main")
    repo.merge("Merge branch 'develop'", "develop")
    text = changelog("--unreleased")
    assert releases(text) == {"Unreleased": ["leak", "peek"]}
    assert "Bram Osk ([#7]" in text


def test_a_maintenance_release_tells_its_backports_and_what_it_merges(repo, first, changelog):
    repo.git("branch", "maint-1.0")
    change(repo, "feat: peek")
    repo.git("tag", "v1.1.0")
    repo.git("branch", "maint-1.1")
    repo.git("switch", "-qc", "batch", "maint-1.0")
    change(repo, "fix: leak")
    change(repo, "fix: race")
    repo.git("switch", "-q", "maint-1.0")
    repo.merge("Merge pull request #8 from u/batch\n\nBackports for 1.0.1", "batch")
    repo.git("tag", "v1.0.1")
    repo.git("switch", "-q", "maint-1.1")
    repo.merge("Sync with 1.0.1", "maint-1.0")
    repo.git("tag", "v1.1.1")
    repo.git("switch", "-q", "main")
    assert releases(changelog("v1.0.1")) == {"1.0.1": ["leak", "race"]}
    assert "This release also has the changes of v1.0.1.\n" in changelog("v1.1.1")


def test_reverts_cancel(repo, first, changelog):
    undone = revert(repo, change(repo, "feat: b"))
    assert releases(changelog("--unreleased")) == {"Unreleased": []}
    again = revert(repo, undone)
    assert releases(changelog("--unreleased")) == {"Unreleased": ["b"]}
    revert(repo, again)
    assert releases(changelog("--unreleased")) == {"Unreleased": []}
    revert(repo, first)
    assert re.search(r"### Reverted\n\n- .*start", changelog("--unreleased"), re.IGNORECASE)


def test_bumps_of_one_dependency_fold(repo, first, changelog):
    for name, old, new in (("zlib", "1.0", "1.1"), ("lame", "3.1", "3.2"), ("zlib", "1.1", "1.3")):
        message = f"Bump {name} from {old} to {new} (#{repo.count})"
        repo.commit(message, {"package-lock.json": message}, author="dependabot[bot]")
    assert releases(changelog("--unreleased"))["Unreleased"] == [
        "bump lame from 3.1 to 3.2",
        "update zlib from 1.0 to 1.3",
    ]


def test_a_highlight_names_nothing_that_the_release_lacks(repo, first, changelog):
    for number in range(6):
        repo.commit(f"chore: view {number}", {f"src/v{number}.c": "int v;\n"})
        repo.commit(f"fix: view {number}", {f"src/v{number}.c": "int w;\n"})
    why = "feat: sign as the {0}\n\nMonitors had to guess the {0}, and now call `{1}` to be told."
    for who, said, named in (("user", "author", "from_env"), ("host", "host", "host")):
        header = {f"include/{who}.h": f"int lark_signature_default_{named}(void);\n"}
        repo.commit(why.format(who, f"lark_signature_default_{said}"), header)
    text = changelog("--unreleased")
    assert "Sign as the user**" in text and "default_author" not in text and "default_host" in text


def test_a_long_release_has_highlights_and_areas(repo, first, changelog):
    for number in range(12):
        folder = ("spool", "net")[number % 2]
        body = f"\n\nMonitors had to dequeue job {number} to inspect it, and now need not."
        repo.commit(f"feat: add view {number}{body}", {f"src/{folder}/v{number}.c": "int v;\n"})
    text = changelog("--unreleased")
    assert re.findall(r"^###+ .*", text, re.MULTILINE)[:4] == [
        "### Highlights",
        "### Added",
        "#### net",
        "#### spool",
    ]
    assert "“Monitors had to dequeue job 11 to inspect it, and now need not.”" in text


def test_a_first_release_breaks_nothing(repo, changelog):
    repo.commit("Add a queue", {"src/q.c": "int q;\n"})
    repo.commit("feat!: take bytes\n\nBREAKING CHANGE: Pass bytes.", {"src/q.c": "long q;\n"})
    repo.git("tag", "v1.0.0")
    text = changelog()
    assert "Take bytes" in text and "reaking" not in text


def test_the_front_page_has_the_projects_own_release(repo, pub):
    for tag in ("v1.0.0", "lark-ui-v1.0.0"):
        repo.commit(f"Add a queue to {tag}")
        repo.git("tag", tag)
    pub.publish()
    assert re.findall(r"release/(.*?)\.html", (pub.site / "index.html").read_text()) == ["v1.0.0"]


def test_tags_that_differ_only_in_case_have_a_page_each(repo, pub):
    for tag in ("Lark-1.0.0", "lark-1.0.0"):
        repo.commit(f"Add a queue to {tag}")
        repo.git("tag", tag)
    for _ in range(2):
        pub.publish("--rewrite")
        names = [path.stem for path in pub.content.glob("releases/*")]
        assert len({name.lower() for name in names}) == len(names) == 2
    report = (pub.content / "reports/2026-W10.md").read_text()
    assert set(re.findall(r"release/(.*?)\.html", report)) == set(names)


def test_a_variants_first_release_starts_from_the_projects_own(repo, pub):
    for tag in ("v1.0.0", "v1.1.0", "tiny-lark-1.1.0", "v1.2.0"):
        change(repo, f"fix: before {tag}")
        repo.git("tag", tag)
    pub.publish()
    front, _ = page(pub, "tiny-lark-1.1.0")
    assert (front["previous"], len(front["commits"])) == ("v1.1.0", 1)


def test_own_notes_lose_the_brackets_of_links_alone(repo, pub):
    notes = "## 1.0.0\n\n- Pause a [queue] by its [id] ([#7])\n\n[#7]: a.html\n[queue]: b.html\n"
    repo.commit("Add pausing", {"CHANGELOG.md": notes, "src/q.c": "int q;\n"})
    repo.git("tag", "v1.0.0")
    pub.publish()
    assert "Pause a queue by its \\[id\\] (#7)" in (pub.content / "releases/v1.0.0.md").read_text()


def test_one_package_of_a_monorepo(repo, changelog):
    for name, tag in (
        ("a", "a@1.0.0"),
        ("b", "b@2.0.0"),
        ("a", None),
        ("b", "b@2.1.0"),
        ("ab", None),
    ):
        repo.commit(f"fix: {name}{repo.count}", {f"packages/{name}/x.js": str(repo.count)})
        if tag:
            repo.git("tag", tag)
    assert releases(changelog("--path", "./packages/a/")) == {
        "Unreleased": ["a2"],
        "a@1.0.0": ["a0"],
    }
    assert changelog("--path", "packages/a", "--next-version") == "a@1.0.1\n"
    assert changelog("--path", "packages/c", status=2) == ""


@pytest.mark.parametrize(
    ("tag", "message", "expected"),
    [
        ("v1.2.3", "fix: x", "v1.2.4"),
        ("v1.2.3", "feat!: x", "v2.0.0"),
        ("0.4.1", "feat!: x", "0.5.0"),
        ("curl-8_17_1", "feat: x", "curl-8_18_0"),
        ("1.2", "fix: x", "1.2.1"),
        ("v2.0.0-rc.1", "fix: x", "v2.0.0"),
        ("nightly", "fix: x", "v0.1.0"),
    ],
)
def test_next_version(repo, changelog, tag, message, expected):
    change(repo, "feat: start")
    repo.git("tag", tag)
    change(repo, message)
    assert changelog("--next-version") == expected + "\n"


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_prepend_keeps_what_is_there(repo, pub, first, changelog, bom, newline):
    top = (bom + "# History\n\nBy hand.\n\n").replace("\n", newline).encode()
    old = "## v1.0.0 (March)\n\n* Our *own* words  \n".replace("\n", newline).encode()
    path = pub.write("CHANGELOG.md", top + old)

    def prepend(*args):
        assert changelog("--prepend", "CHANGELOG.md", *args) == ""
        data = path.read_bytes()
        assert data.startswith(top) and data.endswith(old)
        assert data.count(b"\n") == data.count(newline.encode())
        return releases(data.removesuffix(old).decode())

    change(repo, "feat: peek")
    assert prepend() == {"Unreleased": ["peek"]}
    repo.git("tag", "v1.1.0")
    change(repo, "fix: leak")
    assert prepend() == {"Unreleased": ["leak"], "1.1.0": ["peek"]}
    before = path.read_bytes()
    prepend()
    assert path.read_bytes() == before

    path.write_bytes(before.replace(b"Leak (", b"A bad leak ("))
    change(repo, "fix: race")
    assert prepend()["Unreleased"] == ["a bad leak"]
    assert prepend("--tag", "v1.1.1")["1.1.1"] == ["leak", "race"]


def test_prepend_starts_a_file(pub, first, changelog):
    changelog("--prepend", "NEW.md")
    assert (pub.path / "NEW.md").read_text() == changelog()


def test_prepend_carries_on_a_printed_changelog(repo, pub, first, changelog):
    change(repo, "feat: peek")
    path = pub.write("CHANGELOG.md", changelog())
    changelog("--tag", "v1.1.0", "--prepend", "CHANGELOG.md")
    assert releases(path.read_text()) == {"1.1.0": ["peek"], "1.0.0": ["start"]}


def test_the_users_own_template(pub, first, changelog):
    entries = "{{#kinds.feature.areas}}{{#entries}}{{title}}{{/entries}}{{/kinds.feature.areas}}"
    pub.write("own.md", "\ufeff{{project}} {{tag}}: " + entries + "\r\n")
    assert changelog("--template", "own.md") == "larkspool v1.0.0: Start\n"
    pub.write("templates/text/release-entry.md", "* {{short}}\n")
    assert f"\n* {first[:7]}\n" in changelog()


def test_a_page_covers_its_whole_range_and_is_written_once(repo, pub, changelog):
    repo.git("remote", "add", "origin", FORGE + ".git")
    change(repo, "feat: start", when="2025-11-01")
    repo.git("tag", "v1.0.0")
    old = change(repo, "feat: peek", when="2025-12-01")
    new = change(repo, "fix: leak", when="2026-03-02")
    hidden = change(repo, "fix: race")
    pub.publish()
    pub.edit(pub.commit_path(new), title="Close the journal", kind="security")
    pub.edit(pub.commit_path(hidden), hidden=True)
    repo.git("tag", "v1.1.0")
    pub.publish()

    assert [path.name for path in pub.content.glob("releases/*")] == ["v1.1.0.md"]
    front, body = page(pub, "v1.1.0")
    assert (front["tag"], front["commits"]) == ("v1.1.0", [old, new])
    assert f"({FORGE}/commit/{old})" in body
    assert f"## Security\n\n- Close the journal ([{new[:7]}](../commit/{new}.html))" in body
    assert releases(changelog("v1.1.0")) == {"1.1.0": ["close the journal", "peek"]}

    pub.write("templates/text/release-entry.md", "- Other words\n")
    pub.publish()
    assert page(pub, "v1.1.0") == (front, body)
    pub.run("write", "--rewrite")
    assert "Other words" in page(pub, "v1.1.0")[1]

    pub.edit(pub.content / "releases/v1.1.0.md", f"## Ours\n\nSee [this](../commit/{new}.html).\n")
    assert f"### Ours\n\nSee [this]({FORGE}/commit/{new}).\n" in changelog()


def test_a_shallow_clone_says_what_it_lacks_and_a_full_one_completes_it(tmp_path, repo, pub, first):
    shas = [change(repo, f"feat: part {number}") for number in range(3)]
    repo.git("tag", "v1.1.0")
    git(tmp_path, "clone", "-q", "--depth=2", f"file://{repo}", "shallow")
    pub.repo = tmp_path / "shallow"
    pub.publish()
    assert "days" in page(pub, "v1.1.0")[0]["lacks"]
    assert "shallow" in pub.run("changelog", "--repo", pub.repo).stderr
    git(pub.repo, "fetch", "-q", "--unshallow", "--tags")
    pub.publish()
    front, _ = page(pub, "v1.1.0")
    assert (front["commits"], front.get("lacks")) == (shas, None)


@pytest.mark.parametrize("operand", ["v9..v10", "v9"])
def test_an_unknown_revision_is_named(pub, first, operand):
    done = pub.run("changelog", operand, "--repo", pub.repo, status=None)
    assert (done.returncode > 0, done.stdout, "v9" in done.stderr) == (True, "", True)


def test_a_guessed_kind_stands_under_changed(repo, first, changelog):
    repo.commit("Initial import")
    repo.commit("Queue of spools")
    change(repo, "fix: close the file")
    changed, fixed = changelog("--unreleased").split("### Fixed")
    assert "Queue of spools" in changed.split("### Changed")[1]
    assert re.findall(r"^- (.*?) \(", fixed, re.MULTILINE) == ["Close the file"]


def test_titles_get_a_capital_but_names_keep_their_case(repo, first, changelog):
    titles = ["feat: better logs", "net: quieter retries", "git_open is lazy", "larkspool is lazy"]
    for title in titles:
        change(repo, title)
    repo.commit("queue is lazy")
    assert set(re.findall(r"^- (.*?) \(", changelog("--unreleased"), re.MULTILINE)) == {
        "Better logs",
        "net: Quieter retries",
        *titles[2:],
        "queue is lazy",
    }


def test_an_octopus_merge_names_each_branch(repo, pub, first, changelog):
    for name in ("pears", "rowans"):
        repo.git("checkout", "-q", "-b", name, first)
        change(repo, f"Prepare the ground for {name}")
        change(repo, f"feat: grow {name}")
    repo.git("checkout", "-q", "main")
    merge = repo.merge("Merge branches 'pears' and 'rowans'", "pears", "rowans")
    assert "- grow pears; grow rowans (" in changelog("--unreleased").split("### Added")[1].lower()
    pub.publish()
    assert pub.commit(merge)[0]["title"].lower() == "grow pears; grow rowans"


def test_a_commit_that_is_no_longer_withheld_reaches_its_release(repo, pub, first):
    quiet = change(repo, "fix: check the length")
    change(repo, "feat: add a peek")
    repo.git("tag", "v1.1.0")
    pub.configure(f"[source]\nwithhold = {quiet}\n")
    pub.publish()
    assert "the length" not in page(pub, "v1.1.0")[1]
    pub.configure("")
    pub.publish()
    assert "the length" in page(pub, "v1.1.0")[1]


def test_a_deleted_tag_is_warned_of_and_changes_no_page(repo, pub, first):
    change(repo, "feat: add a peek")
    repo.git("tag", "v1.1.0")
    assert "whose tag" not in pub.publish().stderr
    before = snapshot(pub.content)
    repo.git("tag", "-d", "v1.0.0")
    assert "have: 1. The newest is content/releases/v1.0.0.md" in pub.publish().stderr
    assert snapshot(pub.content) == before
    (pub.content / "releases/v1.0.0.md").unlink()
    assert "whose tag" not in pub.publish().stderr
    assert not (pub.site / "release/v1.0.0.html").exists()
