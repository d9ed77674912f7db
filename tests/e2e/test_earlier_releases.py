"""What each release stored still opens whole: tests/releases/ holds a publication of each."""

import json
import re
import shutil

import pytest
from harness import ROOT, Publication, Repo, git, read_page, snapshot
from links import broken_links

FIRST = ROOT / "tests/releases/1.0.0"
SEVERAL = ROOT / "tests/releases/1.1.0"
GAINED = {"checksum", "story"}


def history(repo):
    """The repository of 1.0.0's publication. Its hashes must never change."""
    repo.git("remote", "add", "origin", "https://example.org/lark/spool.git")
    repo.commit("[spool][1/N] Split the journal writer (#405)", {"src/journal.c": "int a;\n"})
    repo.commit(
        "[spool][2/N] Combine fsync calls in the journal writer (#412)\n\n"
        "The journal writer called fsync once per record, so a burst of small jobs stalled the "
        "whole queue. Records now collect in a batch on marmalade-7.",
        {"src/journal.c": "int journal_flush(void)\n{\n    return 0;\n}\n"},
    )
    cache = repo.commit("Cache DNS answers (#413)", {"src/dns.c": "int d;\n"}, author="Bram Osk")
    repo.git("tag", "v1.0.0")
    repo.commit(
        f'Revert "Cache DNS answers (#413)"\n\nThis reverts commit {cache}.',
        {"src/dns.c": None},
        when="2026-03-03",
    )


def two_histories(folder):
    """The repositories of 1.1.0's, which began with the first alone. The second has SHA-256
    hashes, and its last commit is withheld. Their hashes must never change."""
    lark = Repo(folder / "lark", origin="https://github.com/acme/lark")
    lark.commit("Add the queue", {"lark/__init__.py": "", "lark/queue.py": "def push(job): pass\n"})
    lark.git("tag", "v1.0.0")
    lark.commit(
        "Require a deadline for each job (#12)\n\nA job without one could wait for ever.",
        {"lark/queue.py": "def push(job, deadline): pass\n"},
        when="2026-03-03",
    )
    lark.git("tag", "v2.0.0")
    git(folder, "init", "-q", "-b", "main", "--template=", "--object-format=sha256", "wren")
    wren = Repo(folder / "wren", origin="https://gitlab.com/acme/wren")
    wren.commit(
        "Add a client for the deadlines of acme/lark#12 (!12)",
        {"include/wren.h": "int wren_dial(void);\n"},
        author="Bo Finch",
        when="2026-03-04",
    )
    wren.git("tag", "v1.0.0")
    wren.commit("Jot down some plans", {"notes/plans.md": "Plans.\n"}, author="Bo Finch")
    wren.commit("Bound the marmalade buffer", {"include/buffer.h": "int b;\n"}, author="Bo Finch")
    return lark, wren


def test_several_repositories_open_unchanged_and_go_on(tmp_path):
    lark, wren = two_histories(tmp_path)
    pub = Publication(shutil.copytree(SEVERAL, tmp_path / "publication"))
    before = snapshot(pub.content)
    pub.run("render")
    assert "def push(job, deadline)" in re.sub(
        "<.*?>", "", (pub.site / "breaking.html").read_text()
    )
    pub.publish()
    assert snapshot(pub.content) == before

    # The record has its own holds and paths.
    (pub.path / "trunkcast.ini").unlink()
    lark.commit("Add a gauge", when="2026-03-12")
    wren.commit("Add a proxy", {"include/proxy.h": "int p;\n"}, when="2026-03-12")
    pub.publish(lark, wren, "--base-url", "https://example.org/news/")
    after = snapshot(pub.content)
    assert {name for name in before if after[name] != before[name]} <= {
        "show.json",
        "areas.json",
        "repos/wren/areas.json",
    }
    assert len(pub.episode("2026-03-12")[0]["commits"]) == 2
    feeds = (pub.site / "feed.xml").read_text() + (pub.site / "commits.xml").read_text()
    assert all(read_page(path)[0]["guid"] in feeds for path in SEVERAL.glob("content/episodes/*"))
    assert "A corrected title" in feeds and "marmalade" not in feeds and "plans" not in feeds
    for url in (SEVERAL / "urls.txt").read_text().split():
        assert (pub.site / url).exists(), url
    assert broken_links(pub.site, "https://example.org/news/") == []


def test_the_first_opens_unchanged_and_goes_on(tmp_path):
    repo = Repo(tmp_path / "larkspool")
    history(repo)
    pub = Publication(shutil.copytree(FIRST, tmp_path / "publication"), repo)
    before = snapshot(pub.content)
    pages = {sha: pub.commit(sha) for sha in pub.commits()}
    pub.publish()
    # Only show.json and the front matter of commits' pages gain something.
    after = snapshot(pub.content)
    assert after.keys() == before.keys()
    changed = {name for name in before if after[name] != before[name]}
    assert all(name.startswith(("commits/", "show.json")) for name in changed)
    show = read_page(pub.content / "show.json")[0]
    assert read_page(FIRST / "content/show.json")[0].items() <= show.items()
    for sha, (front, body) in pages.items():
        assert pub.commit(sha)[1] == body and pub.commit(sha)[0]["interface"] == []
        assert all(pub.commit(sha)[0][key] == front[key] for key in front.keys() - GAINED)
    pub.publish()
    assert snapshot(pub.content) == after
    assert broken_links(pub.site, "https://example.org/news/") == []
    for url in (FIRST / "urls.txt").read_text().split():
        assert (pub.site / url).exists(), url
    feed = (pub.site / "feed.xml").read_text()
    assert all(read_page(path)[0]["guid"] in feed for path in pub.content.glob("episodes/*.md"))
    assert "A corrected title" in feed

    # Checksums still tell the one edited file from the rest, and the rule of redaction holds.
    sha = repo.commit("Move off marmalade-7", when="2026-03-21")
    done = pub.publish("--rewrite", now="2026-03-23")
    assert done.stderr.count("it was edited") == 1
    assert pub.commit(sha)[0]["title"] == "Move off (redacted)"
    # No model is set, and what one wrote is still there.
    assert "As a language model retells it: A burst of small jobs" in pub.episode("2026-03-02")[1]


# What the manual of 1.0.0 shows, with this history's tags and days.
COMMAND_LINES = """
changelog
changelog --next-version
changelog --path src
changelog v1.0.0..HEAD
changelog --tag v1.0.1 --prepend CHANGELOG.md
digest --format slack
digest 2026-03-02 --format slack
digest 2026-W10 --format html
digest 2026-W10 --format text
explain HEAD
report 2026-W10
pull
write
speak --text
render
publish --rewrite --since 2026-03-01 --until 2026-03-31 --dry-run
init --templates
init --triage
init --workflow
redact --person=Bram
"""
SETTINGS = {
    "source": "repo branch profile timezone releases delay withhold trust_owner",
    "site": "title description base_url language accent accent_dark logo",
    "podcast": "enabled every title author email category cover engine voice quote_voice rate "
    "command timeout keep audio_url moved_to",
    "github": "repo api_url graphql_url timeout",
    "model": "url name top budget max_requests timeout",
    "deploy": "branch remote command",
}
JSON_KEYS = {
    "report --since 2026-03-01 --until 2026-03-31": "title dek since until "
    "one_day whole_week same_year running total people undone focus previous categories "
    "before_you_update more_before_you_update reverts newcomers commits",
    "changelog v1.0.0": "tag version date previous end compare_url tag_url changes people "
    "cancelled housekeeping highlights kinds includes contributors newcomers partial whole h",
}


@pytest.fixture
def first(tmp_path):
    repo = Repo(tmp_path / "larkspool")
    history(repo)
    return Publication(shutil.copytree(FIRST, tmp_path / "publication"), repo)


def test_edited_templates_still_shape_new_pages(first):
    before = snapshot(first.content / "episodes")
    sha = first.repo.commit("Add a pause button", {"src/pause.c": "int p;\n"}, when="2026-03-12")
    assert "templates/" not in first.publish().stderr
    assert before.items() < snapshot(first.content / "episodes").items()
    assert "Spool on, everyone." in first.episode("2026-03-12")[1]
    page = (first.site / f"commit/{sha}.html").read_text()
    assert all(text in page for text in ("The Files", "Larkspool guild", "custom.css"))
    assert broken_links(first.site, "https://example.org/news/") == []


def test_the_first_manual_still_works(first):
    first.publish()
    for line, keys in JSON_KEYS.items():
        view = json.loads(first.run(*line.split(), "--format", "json").stdout)
        assert set(keys.split()) <= (view[0] if isinstance(view, list) else view).keys(), line
    settings = (first.path / "trunkcast.ini").read_text()
    # An empty value leaves the default, and an unknown key is an error.
    first.configure(
        "".join(
            f"[{name}]\n" + keys.replace(" ", " =\n") + " =\n" for name, keys in SETTINGS.items()
        )
    )
    first.run("explain", "HEAD")
    first.configure(settings.replace("keep = 10", "enabled = false"))
    for line in COMMAND_LINES.strip().splitlines():
        first.run(*line.split())
