"""Input past each limit of docs/limits.md ends soon and visibly, under a cap on memory and time."""

import json
import resource
import subprocess

import pytest
from harness import TRUNKCAST, Publication, read_page

MEMORY_BYTES = 1 << 30
CPU_SECONDS = 60
EPISODE = "content/episodes/2026-03-02.md"


def set_caps():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def capped(pub, *arguments, status=0, input=""):
    done = subprocess.run(
        [TRUNKCAST, *map(str, arguments), "--jobs", "2"],
        cwd=pub.path,
        env=pub.environment(),
        preexec_fn=set_caps,
        input=input,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stderr[-2000:]
    return done.stdout + done.stderr


def import_commits(repo, commits, branch="main"):
    """Each is (message, {path: text}), and they follow the tip of main."""
    stream = [f"reset refs/heads/{branch}\nfrom {repo.head()}\n"]
    for number, (message, files) in enumerate(commits):
        stream.append(f"commit refs/heads/{branch}\ncommitter Bram Osk <b@example.org> ")
        stream.append(f"{1772500000 + number} +0000\ndata {len(message.encode())}\n{message}\n")
        for path, text in files.items():
            stream.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n")
    repo.git("fast-import", "--quiet", input="".join(stream))
    return repo.git("rev-parse", branch)


def coauthors(count):
    return "".join(f"Co-authored-by: Guest {n} <g{n}@example.org>\n" for n in range(count))


# Each gives a commit, and what must hold of its front matter and page.
COMMITS = {
    "message": lambda: (
        ("Add much\n\n" + "The queue holds jobs. " * 200_000, {}),
        lambda front, body: "…" in body and len(body) < 600_000,
    ),
    "subject": lambda: (("word " * 50_000, {}), lambda front, body: len(front["title"]) < 1000),
    "people": lambda: (
        ("Add much\n\n" + coauthors(3000), {}),
        lambda front, body: len(front["authors"]) <= 101,
    ),
    "files": lambda: (
        ("Add many", {f"src/d{n % 200}/f{n}.c": f"int f{n};\n" for n in range(50_000)}),
        lambda front, body: front["files"] == front["added"] == 50_000 and len(body) < 50_000,
    ),
    "lines": lambda: (
        ("Add long", {"src/a.c": "".join(f"int f{n}(void);\n" for n in range(1_000_000))}),
        lambda front, body: front["added"] == 1_000_000 and len(body) < 50_000,
    ),
    "line": lambda: (
        ("Add wide", {"src/a.c": "x" * 20_000_000}),
        lambda front, body: front["added"] == 1 and len(body) < 50_000,
    ),
    "file": lambda: (
        ("Add heavy", {"src/a.c": "line\n" * 8_000_000}),
        lambda front, body: front["added"] is None,
    ),
    "depth": lambda: (
        ("Add deep", {"d/" * 3000 + "a.c": "int a;\n"}),
        lambda front, body: front["files"] is None,
    ),
}


@pytest.mark.parametrize("name", COMMITS)
def test_a_huge_commit(repo, pub, name):
    commit, holds = COMMITS[name]()
    repo.commit("Add the queue")
    sha = import_commits(repo, [commit])
    capped(pub, "publish", repo)
    assert holds(*pub.commit(sha))


def test_a_huge_day_and_a_long_branch(repo, pub):
    repo.commit("Add the queue")
    work = [(f"Fix a leak in part {n}", {f"src/p{n % 50}.c": f"int p{n};\n"}) for n in range(3000)]
    tip = import_commits(repo, work, "side")
    tree = f"{tip}^{{tree}}"
    merge = repo.git("commit-tree", tree, "-p", "main", "-p", tip, "-m", "Merge branch 'side'")
    repo.git("update-ref", "refs/heads/main", merge)
    import_commits(repo, work)
    capped(pub, "publish", repo)
    front, body = pub.episode("2026-03-03")
    assert len(front["commits"]) == 3000 and len(body.split("\n---\n")[0].split()) < 1000
    assert pub.commit(merge)[0]["authors"] == ["Bram Osk"]


SLOW_MARKDOWN = [
    "|a" * 1000 + "|\n" + "|-" * 1000 + "|\n" + "x\n" * 20_000,
    "- " * 50_000 + "x" + "\n" * 50_000,
    "<?" * 200_000,
    "![[]()" * 100_000,
    "[a]: /" + "x" * 30_000 + "\n\n" + "[a] " * 100_000,
]


@pytest.mark.parametrize("number", range(len(SLOW_MARKDOWN)))
def test_markdown_that_the_parser_is_slow_on(repo, pub, number):
    repo.commit("Add the queue")
    pub.write("content/slow.md", SLOW_MARKDOWN[number])
    capped(pub, "publish", repo, "--no-audio")
    assert len(SLOW_MARKDOWN[number]) < (pub.site / "slow.html").stat().st_size < 10_000_000


@pytest.mark.parametrize("piece", ["a *b* c\n\n", '"'])
def test_a_page_just_within_its_limit(repo, pub, piece):
    repo.commit("Add the queue")
    pub.write("content/big.md", piece * ((31 << 20) // len(piece)))
    capped(pub, "publish", repo, "--no-audio")
    assert (pub.site / "big.html").stat().st_size > 30 << 20


def multiplying_templates():
    files = {f"templates/html/m{n}.html": f"{{{{>m{n + 1}}}}}" * 10 for n in range(30)}
    return files | {"templates/html/m30.html": "x", "templates/html/commit.html": "{{>m0}}"}


FILES = {
    "page": (lambda: {"content/big.md": "x" * (33 << 20)}, 1, "limit of 32 MiB"),
    "nesting": (lambda: {"content/deep.md": '{"a":' * 100_000}, 1, "deep.md:1"),
    "sections": (
        lambda: {"templates/html/index.html": "{{#a}}" * 100_000},
        2,
        "nest more than 200",
    ),
    "partials": (multiplying_templates, 2, "over the limit"),
    "setting": (lambda: {"trunkcast.ini": "[site]\ntitle = " + "x" * (2 << 20)}, 2, "ini:2"),
    "profiles": (
        lambda: {"trunkcast.ini": "[source]\nprofile = ./p", "p/profile.ini": "extends = ./"},
        2,
        "extends itself",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_its_limit_is_refused(repo, pub, name):
    files, status, cause = FILES[name]
    repo.commit("Add the queue")
    for path, text in files().items():
        pub.write(path, text)
    assert cause in capped(pub, "publish", repo, "--no-audio", status=status)


def test_a_script_too_long_to_speak(repo, pub):
    repo.commit("Add the queue")
    pub.publish()
    pub.edit(pub.path / EPISODE, body="The queue holds jobs. " * 10_000)
    assert "2026-03-02" in capped(pub, "publish", repo, status=1)
    assert read_page(pub.path / EPISODE)[0]["guid"] in (pub.site / "feed.xml").read_text()


def test_a_text_too_long_to_redact(repo, pub):
    repo.commit("Add the queue")
    pub.publish()
    assert "too long" in capped(pub, "redact", "--text", status=2, input="x" * 10_000)


def test_huge_issues_and_rows(pub):
    text = "Segfault in 2.9 with ![x](https://example.org/a.zip) `((((\n" * 80_000
    issue = json.dumps({"number": 7, "title": "It crashes", "body": text})
    arguments = ["triage", "--from", "-", "--profile", "pytorch", "--format", "json"]
    assert '"number":7' in capped(pub, *arguments, input=issue).replace(" ", "")
    row = json.dumps({"id": 1, "subject": "Fix a leak", "body": text, "paths": ["a.c"] * 100_000})
    assert '"fix"' in capped(pub, "classify", input=row)


def commit_tree(repo, entries):
    """A commit on main whose whole tree is `entries`, as lines for `git mktree`."""
    tree = repo.git("mktree", input="".join(entries))
    sha = repo.git("commit-tree", tree, "-p", "main", "-m", "Replace everything")
    repo.git("update-ref", "refs/heads/main", sha)
    return sha


def blob_entries(repo, text, count):
    blob = repo.git("hash-object", "-w", "--stdin", input=text)
    return [f"100644 blob {blob}\tf{n}.c\n" for n in range(count)]


@pytest.mark.parametrize(("folders", "files"), [(499, 499_001), (501, None)])
def test_half_a_million_files(repo, pub, folders, files):
    repo.commit("Add the queue")
    folder = repo.git("mktree", input="".join(blob_entries(repo, "int a;\n", 1000)))
    sha = commit_tree(repo, [f"040000 tree {folder}\td{n}\n" for n in range(folders)])
    capped(pub, "publish", repo, "--no-audio")
    assert pub.commit(sha)[0]["files"] == files


@pytest.mark.parametrize(("copies", "added"), [(30, 90_000_000), (2000, None)])
def test_a_gibibyte_of_contents(repo, pub, copies, added):
    repo.commit("Add the queue")
    sha = commit_tree(repo, blob_entries(repo, "some text\n" * 3_000_000, copies))
    capped(pub, "publish", repo, "--no-audio")
    front, _ = pub.commit(sha)
    assert (front["files"], front["added"]) == (copies + 1, added)


def test_contents_count_even_when_they_cannot_be_compared(repo, pub):
    repo.commit("Add the queue")
    commit_tree(repo, blob_entries(repo, "some text\n" * 4_000_000, 3000))
    sha = commit_tree(repo, blob_entries(repo, "some text\n" * 3_000_000, 3000))
    capped(pub, "publish", repo, "--no-audio")
    assert pub.commit(sha)[0]["added"] is None


@pytest.mark.parametrize(("files", "lines"), [(12, 1000), (700, 1)])
def test_more_patches_or_changes_than_a_batch_holds(repo, pub, files, lines):
    def rewrite(turn):
        text = "".join(f"static int part_{n}_of_turn_{turn};\n" for n in range(lines))
        return f"Rewrite, turn {turn}", {f"src/f{n}.c": f"// {n}\n{text}" for n in range(files)}

    repo.commit("Add the queue")
    import_commits(repo, [rewrite(turn) for turn in range(120)])
    capped(pub, "publish", repo, "--no-audio")
    for sha in repo.git("rev-list", "-119", "main").split():
        front, _ = pub.commit(sha)
        assert front["added"] == front["deleted"] == files * lines
    other = Publication(pub.path.parent / "other", repo)
    other.publish("--jobs", "1")
    assert other.snapshot() == pub.snapshot()


def test_a_command_that_never_stops_printing(repo, pub):
    repo.commit("Add the queue")
    pub.configure("[deploy]\ncommand = exec yes\n")
    assert "over 256 MiB" in capped(pub, "publish", repo, "--no-audio", "--deploy", status=1)


def test_a_file_of_issues_past_its_limit(pub):
    with pub.write("issues.json", "[").open("r+b") as file:
        file.truncate((1 << 30) + 1)
    assert "1 GiB" in capped(pub, "triage", "--from", "issues.json", status=1)
