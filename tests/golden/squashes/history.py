"""Squashed pull requests on GitHub: a series, a bot, a release, a closed week and a draft."""

NOW = "2026-03-09T15:00:00"
PAGES = ["index.html", "episode/2026-03-03.html", "report/*-W10.html", "feed.xml"]

HEADER = """\
#pragma once

int lark_open(const char *path);
int lark_push(int queue, const char *job);
"""

JOURNAL = """\
#include "lark.h"

int lark_push(int queue, const char *job)
{
    append(queue, job);
    return fsync(queue);
}
"""


def history(repo):
    repo.git("remote", "add", "origin", "https://github.com/acme/larkspool.git")
    repo.commit(
        "[journal][1/2] Add a journal for queued jobs (#11)\n\n"
        "Jobs were kept in memory, so a crash lost them. Each job is now appended to a journal.",
        {"include/lark.h": HEADER, "src/journal/write.c": JOURNAL, "deps.txt": "zlib 1.2.13\n"},
    )
    repo.git("tag", "v1.0.0")
    repo.commit(
        "[journal][2/2] Combine fsync calls in the journal writer (#12)\n\n"
        "## Summary\n"
        "The writer called fsync once per job, so a burst of small jobs stalled the queue. Jobs "
        "now collect in a batch, which `lark_flush()` writes. Pushing 1,000 jobs takes 40 ms "
        "instead of 900 ms.\n\n"
        "## Test plan\nRan `make check`.\n\nFixes #9\n\n"
        "Co-authored-by: Bram Osk <bram@example.org>",
        {
            "include/lark.h": HEADER + "int lark_flush(int queue);\n",
            "src/journal/write.c": JOURNAL.replace("fsync(queue)", "batch(queue)"),
            "tests/journal.c": "static void test_flush(void);\n",
        },
        when="2026-03-03T10:00:00",
    )
    repo.commit(
        "Bump zlib from 1.2.13 to 1.3.1 (#13)",
        {"deps.txt": "zlib 1.3.1\n"},
        author="dependabot[bot]",
    )
    repo.commit(
        "feat!: take the queue's size in bytes (#14)\n\n"
        "BREAKING CHANGE: Multiply each `max_size` by 1024.",
        {"src/config/size.c": "static const long unit = 1;\n"},
        author="Dov Ilmer",
    )
    repo.git("tag", "-a", "-m", "Batches", "v2.0.0")
    repo.commit(
        "Fix a crash when the journal's folder is missing (#15)",
        {"src/journal/open.c": "static int make_folder;\n"},
        author="Bram Osk",
        when="2026-03-09T10:00:00",
    )
