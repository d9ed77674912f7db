"""What each release stored still opens whole: tests/releases/ holds a publication of each."""

import shutil

import pytest
from harness import ROOT, Publication, Repo, read_page, snapshot
from links import broken_links

RELEASES = sorted(path for path in (ROOT / "tests/releases").iterdir() if path.is_dir())
GAINED = {"checksum", "story"}


def history(repo):
    """The repository that the publications are of. Its hashes must never change."""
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


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.name)
def test_it_opens_unchanged_and_goes_on(stored, tmp_path):
    repo = Repo(tmp_path / "larkspool")
    history(repo)
    pub = Publication(shutil.copytree(stored, tmp_path / "publication"), repo)
    before = snapshot(pub.content)
    pages = {sha: pub.commit(sha) for sha in pub.commits()}
    pub.publish()
    # Only the front matter of commits' pages gains something.
    after = snapshot(pub.content)
    assert after.keys() == before.keys()
    assert all(after[name] == before[name] or name.startswith("commits/") for name in before)
    for sha, (front, body) in pages.items():
        assert pub.commit(sha)[1] == body and pub.commit(sha)[0]["interface"] == []
        assert all(pub.commit(sha)[0][key] == front[key] for key in front.keys() - GAINED)
    pub.publish()
    assert snapshot(pub.content) == after
    assert broken_links(pub.site, "https://example.org/news/") == []
    for url in (stored / "urls.txt").read_text().split():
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
