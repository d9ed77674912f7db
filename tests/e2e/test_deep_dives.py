"""What a commit's page says, through `trunkcast explain` and `publish`."""

import json
import random

import pytest
from harness import Publication, Repo, snapshot

FORGE = "https://github.com/lark/larkspool"
WHY = "The writer called fsync once per record, so a burst of small jobs stalled the queue."


@pytest.fixture
def repo(tmp_path):
    made = Repo(tmp_path / "larkspool", origin=FORGE)
    made.commit("Start")
    return made


@pytest.fixture
def explain(repo, tmp_path):
    """Commits, if given a message, and returns the newest commit's page."""
    folder = Publication(tmp_path / "empty")

    def run(message=None, files=None, *options, **how):
        if message is not None:
            repo.commit(message, files, **how)
        done = folder.run("explain", "HEAD", "--repo", repo, "--format", "json", *options)
        page = json.loads(done.stdout)
        page["prose"] = page["body"].split("## Full Message")[0]
        return page

    return run


def notices(page):
    return [
        tuple(notice[key] for key in ("change", "name", "before", "after") if key in notice)
        for notice in page["story"].get("notices", [])
    ]


def test_a_full_page(repo, explain):
    journal = "int journal_write(void)\n{\n    return sync();\n}\n"
    repo.commit("[spool][1/N] Split the journal writer (#405)", {"src/journal.c": journal})
    message = f"""[spool][2/N] Combine fsync calls in the journal writer (#412) (#412)

## Summary
{WHY} Records now
collect in a batch that is flushed when it is full or after 5 ms (see #7). This lets one disk
accept 3x more jobs per second.

- Add `batch_ms` to the config file
- Keep the old behaviour when `batch_ms` is 0

## Test Plan
make check

Fixes #9
Pull Request resolved: {FORGE}/pull/412
Approved by: https://github.com/bosk, https://github.com/cvarn
"""
    changed = journal.replace("sync", "journal_flush") + "\nint journal_flush(void)\n{\n}\n"
    page = explain(
        message,
        {"src/journal.c": changed, "tests/test_a.c": "void test_full_batch_is_flushed(void) {}\n"},
    )
    assert page["title"] == "spool: Combine fsync calls in the journal writer"
    assert (page["dek"], page["pr"]) == (
        "In spool: combined fsync calls in the journal writer. By Ada Quill.",
        412,
    )
    wanted = [
        f"## Deep Dive\n\n> {WHY} Records now collect in a batch",
        f"(see [#7]({FORGE}/issues/7)). This lets one disk",
        "> - Add `batch_ms` to the config file\n> - Keep the old behaviour when `batch_ms` is 0\n",
        "> — Ada Quill, in the commit message",
        "## Why It Matters\n\n> This lets one disk accept 3x more jobs per second.\n",
        "## Tested By\n\n- “full batch is flushed”",
        "> make check",
        "## What Changed\n\n```diffstat\n+5 -1 src/journal.c\n",
        "- Adds `journal_flush` in `src/journal.c`.",
        "- Touches `journal_write`.",
        "```diff\n",
        f"**Closes:** [#9]({FORGE}/issues/9)",
        "**Approved by:** bosk and cvarn",
        "[fsync](../glossary.html#fsync)",
        f"---\n\n## Full Message\n\n```text\n{message}```\n",
    ]
    rest = page["body"]
    for piece in wanted:
        assert piece in rest
        rest = rest[rest.index(piece) :]
    assert page["part"] == 2 and page["story"]["issues"] == [9]


def test_a_note_says_that_there_is_no_more(explain):
    message = "fix(cli): empty queue names\n\nSigned-off-by: Ada Quill <ada@example.org>"
    page = explain(message, {"src/cli.c": "int names;\n"})
    assert page["dek"] == "A fix in cli: empty queue names. By Ada Quill."
    assert page["body"].startswith("The commit message gives no further explanation.\n")
    assert "dek_quoted" not in page["story"]


@pytest.mark.parametrize(
    "noise",
    [
        "<!-- Say what the change does\nand why it is needed at all. -->",
        "<details>\n<summary>The log of the run that failed</summary>\nIt is long.\n</details>",
        "Stack from [ghstack](https://x.test) (oldest at bottom):\n* #3\n* __->__ #2",
        "[PLEASE REMOVE] See the guide for contributors\nbefore you open a pull request.",
        "```\nThe sentence in a fence is a line of some program's output.\n```",
        "| model | time |\n| - | - |\n| a big one that we measured twice | 3 |",
        "> A quotation is somebody else's sentence and not the author's own.",
        "- [x] I have read the guidelines and\nhave run all of the tests on my own machine.",
        "### Speed up the queue",
        "Tested on two machines with slow disks and many small jobs.",
        "cc @bosk @cvarn\n@dilmer",
        "Reverts lark/larkspool#3\nFollow-up to 1234abc #2",
        "As titled.",
        "Speed up the queue.",
        "## Test Plan\nI ran all of the tests on two machines and they passed.\n\n## Summary",
    ],
)
def test_noise_is_never_quoted(explain, noise):
    assert explain(f"Speed up the queue\n\n{noise}\n\n{WHY}")["story"]["run"] == [WHY]


@pytest.mark.parametrize(
    "ending",
    [
        "The numbers are as follows:",
        "Should the batch be larger?",
        "Thanks to everyone who helped.",
        "The table below shows it.",
        "Details are at https://example.org/a.",
        "This was found in D12345678.",
        "Ask @bosk about it.",
        "No more can be done because\n\n- the disk is full",
        "It stalls because\n\n    write(fd)\n\nblocks.",
    ],
)
def test_a_run_ends_before_what_cannot_stand_alone(explain, ending):
    page = explain(f"Speed up the queue\n\n{WHY} {ending} Jobs are now much quicker.")
    assert page["story"]["run"] == [WHY]


def test_sentences_survive_abbreviations_markup_and_asides(explain):
    body = "A **slow** disk (thanks to @bosk) stalls, e.g. An NFS one. See [the guide](https://x.test)."
    assert explain(f"Speed up\n\n{body}")["story"]["run"] == [
        "A slow disk […] stalls, e.g. An NFS one.",
        "See the guide.",
    ]


def test_a_reference_or_a_short_line_does_not_spoil_a_sentence(explain):
    body = "Fixes lark/larkspool#3 The old wheel had no\nextension, so only\nPython could load it."
    assert explain(f"Ship it\n\n{body}")["story"]["run"] == [
        "The old wheel had no extension, so only Python could load it."
    ]


def test_headings_are_chosen_by_role_and_the_fix_is_added(explain):
    fix = "Records now wait in one batch until it is full."
    other = "The first version of this change used one thread for each disk."
    page = explain(f"Batch\n\n## History\n{other}\n\n## Problem\n{WHY}\n\n## Fix\n{fix}")
    assert (page["story"]["run"], page["story"]["sequel"]) == ([WHY], [fix])
    assert f"> ### History\n>\n> {other}\n>\n> ### Problem\n" in page["prose"]


def test_words_that_lean_on_the_headline_are_never_its_dek(explain):
    page = explain("Drop the second lock\n\nIt was never taken by any of the callers.")
    assert "never taken" not in page["dek"]
    assert "## Deep Dive\n\n> It was never taken" in page["body"]


def test_only_the_step_of_its_title_speaks_for_a_squash(explain):
    other = "* Add retries\n\nLost jobs are now tried three more times before we give up."
    page = explain(f"Batch the writes (#5)\n\n{other}\n\n* Batch the writes\n\n{WHY}\n\n* lint")
    assert page["story"]["run"] == [WHY]
    assert "### Add retries\n\n> Lost jobs" in page["prose"] and "lint" not in page["prose"]


def test_a_cut_subject_is_completed(explain):
    page = explain(f"Batch the writes of the jour… (#5)\n\n…nal on slow disks\n\n{WHY}")
    assert page["title"] == "Batch the writes of the journal on slow disks"
    assert page["story"]["run"] == [WHY]
    start = "Batch the writes of the journal on slow disks, and add a timer to"
    assert explain(f"{start} BatchWri…\n\nSee `BatchWriter`.")["title"] == f"{start} BatchWriter"
    assert explain(f"{start} th… (#6)")["title"] == f"{start}…"
    page = explain("Keep the journal (#8)\n\nfrom growing for ever (#7)")
    assert (page["title"], page["pr"]) == ("Keep the journal from growing for ever", 8)


def branch(repo, *messages):
    repo.git("checkout", "-q", "-b", "topic")
    for message in messages:
        repo.commit(message, author="Bram Osk")
    repo.git("checkout", "-q", "main")


@pytest.mark.parametrize(
    "message",
    [
        "Merge pull request #7 from u/topic\n\nspool: batch writes",
        "Merge branch 'topic' into 'main'\n\nspool: batch writes\n\nSee merge request l/s!7",
        "Merge pull request 'spool: batch writes' (#7) from topic into main",
    ],
)
def test_a_forges_merge_is_told_by_its_title_and_its_one_commit(repo, explain, message):
    if "merge request" in message:
        repo.git("remote", "set-url", "origin", "https://gitlab.com/l/s")
    branch(repo, f"wip\n\n{WHY}")
    repo.merge(message, "topic")
    page = explain()
    assert (page["title"], page["pr"], page["story"]["run"]) == ("spool: Batch writes", 7, [WHY])
    assert page["authors"] == ["Bram Osk"]


def test_a_maintainers_note_titles_a_branch(repo, explain):
    branch(repo, "spool: add a batch", "spool: flush it on time")
    listed = "* bo/maintenance:\n  spool: flush it on time\n  spool: add a batch"
    repo.merge(f"Merge branch 'bo/maintenance'\n\n{WHY}\n\n{listed}", "topic")
    page = explain()
    assert page["title"] == f"spool: {WHY[:-1]}"
    assert page["story"]["subject_opens_run"] and "housekeeping" not in page["story"]
    assert "- “spool: add a batch”\n- “spool: flush it on time”" in page["body"]


def test_one_step_of_many_does_not_title_a_branch_with_a_note(repo, explain):
    branch(repo, *(f"disk: {verb} the old lock" for verb in ("drop", "take", "name", "time")))
    repo.merge("Merge branch 'bo/disk-fixes'\n\nWindows fixes.", "topic")
    page = explain()
    assert page["title"] == "disk: Windows fixes"
    assert page["story"]["points"] == ["disk: drop the old lock", "disk: take the old lock"]


def test_of_too_many_steps_those_that_tell_most_are_shown(explain):
    steps = [f"* chore: mend type {n}" for n in range(60)] + ["* feat: add some lanes"]
    body = explain("\n\n".join(["Add lanes (#5)", *steps, "* chore: batch it", WHY]))["body"]
    shown = body.split("## What Changed")[0]
    assert "add some lanes" in shown and WHY in shown and "type 59" not in shown
    assert "It took 62 commits in all." in shown


def test_a_bots_revert_names_the_requester_and_the_reason(repo, explain):
    target = repo.commit("Cache DNS answers (#398)")
    page = explain(
        f'Revert "Cache DNS answers (#398)"\n\nReverted {FORGE}/pull/398 on behalf of '
        f"https://github.com/cvarn due to Sorry for reverting your change, but it broke\n"
        f"the arm64 build ([comment]({FORGE}/pull/398#c))",
        author="PyTorch MergeBot",
    )
    assert (page["reverts"], page["authors"]) == ([target], [])
    assert page["story"]["reason"] == "it broke the arm64 build"
    assert page["dek"] == (
        "Reverts “Cache DNS answers”, at the request of cvarn. “it broke the arm64 build.”"
    )


def test_links_between_commits(repo, explain):
    first = repo.commit("Cache DNS answers (#3)")
    page = explain(f'Revert "Cache DNS answers"\n\nThis reverts commit {first}.')
    assert page["reverts"] == [first] and "No reason was recorded." in page["body"]
    again = explain(f'Reapply "Cache DNS answers (#3)"\n\nThis reverts commit {page["sha"]}.')
    assert (again["relands"], again["reverts"]) == ([first], [page["sha"]])

    page = explain(f"Expire answers\n\nRegression from {first[:9]}\nPart of #20")
    assert (page["fixes"], page["story"]["series"]) == ([first], "#20")
    assert explain("Go on (#4)\n\nStacked PRs:\n* __->__ #4\n* #3")["follows"] == [first]
    assert "follows" not in explain("Go on\n\nDepends on https://github.com/other/one/pull/3")
    assert explain(f"Trim it\n\nThis reverts commit {first} in part.")["reverts"] == []


def test_a_dependency_bots_body_is_discarded(explain):
    message = f"build(deps): bump zlib from 1.2 to 1.3 (#8)\n\n{WHY}\n\nBREAKING CHANGE: all of it"
    page = explain(message, {"requirements.txt": "zlib==1.3\n"}, author="dependabot[bot]")
    assert page["story"]["bump"] == {"name": "zlib", "from": "1.2", "to": "1.3"}
    assert (page["kind"], page["authors"]) == ("dependency", [])
    assert WHY not in page["prose"] and not notices(page)


HEADER, PARSER, OPTION = "include/lark.h", "lark/cli.py", 'option(LARK_TLS "Use TLS" {})\n'
FLAG = 'p.add_argument(\n    "--{}",\n    default={},\n)\n'


@pytest.mark.parametrize(
    ("message", "path", "before", "after", "wanted"),
    [
        ("Slim down", HEADER, "int lark_peek(void);\n", "", [("removed", "`lark_peek`")]),
        (
            "Rename the getters",
            HEADER,
            "int lark_job_peek(void);\n",
            "int lark_job_head(void);\n",
            [("renamed", "`lark_job_peek`", "`lark_job_peek`", "`lark_job_head`")],
        ),
        ("Remove an unused call", HEADER, "int lark_a(void);\n", "", [("removed", "`lark_a`")]),
        ("Slim down", "src/queue.h", "int queue_peek(void);\n", "", []),
        ("Slim down", "include/internal/a.h", "int queue_peek(void);\n", "", []),
        (
            "Be safe",
            "CMakeLists.txt",
            OPTION.format("OFF"),
            OPTION.format("ON"),
            [("default", "`LARK_TLS`", "`OFF`", "`ON`")],
        ),
        (
            "Wait",
            PARSER,
            FLAG.format("ms", 5),
            FLAG.format("ms", 9),
            [("default", "`--ms`", "`5`", "`9`")],
        ),
        ("Simplify", PARSER, FLAG.format("ms", 5), "", [("removed", "`--ms`")]),
        ("Simplify", "tests/cli.py", FLAG.format("ms", 5), "", []),
        ("Drop support for TLS 1.0", "a.c", "1", "2", [("removed", "support for TLS 1.0")]),
        ("tests: drop support for TLS 1.0", "a.c", "1", "2", []),
        ("Enable batching by default", "a.c", "1", "2", [("default", "batching", "on")]),
        (
            "Remove max_jobs\n\nIt was deprecated in 1.2.",
            "a.c",
            "1",
            "2",
            [("removed", "max_jobs")],
        ),
        ("Remove max_jobs", "a.c", "1", "2", []),
        ("Remove the DIRTY flag", "a.c", "1", "2", []),
        ("feat!: one queue", "a.c", "1", "2", [("declared",)]),
        ("One queue\n\n## Breaking changes\nNone.", "a.c", "1", "2", []),
    ],
)
def test_before_you_update(repo, explain, message, path, before, after, wanted):
    repo.commit("Prepare", {path: f"\n{before}"})
    page = explain(message, {path: f"\n{after}"})
    assert notices(page) == wanted
    assert ("**Before you update**" in page["body"]) == bool(wanted)


def test_a_breaking_footer_is_quoted_whatever_the_line_ends(explain):
    page = explain("One queue\r\n\r\nBREAKING CHANGE: call `open` before `push`.\r\n")
    assert page["kind"] == "breaking"
    assert page["story"]["notices"][0]["note"] == "call `open` before `push`."


def test_a_long_diff_shows_one_telling_hunk_and_the_manuals_new_sentence(repo, explain):
    filler = "".join(f"int a{i};\n" for i in range(40))
    repo.commit("Prepare", {"docs/a.md": "# Use\n", "src/a.c": f"#include <a.h>\n{filler}"})
    sentence = "A batch is flushed when it is full or when its time is up."
    code = "".join(f"int batch{i};\n" for i in range(60))
    files = {"docs/a.md": f"# Use\n\n{sentence}\n", "src/a.c": f"#include <b.h>\n{filler}{code}"}
    body = explain("Add a batch", files)["body"]
    hunk = body.split("```diff\n")[1].split("```")[0]
    assert hunk.startswith("@@ -39,3 +39,29 @@")
    assert "+int batch0;" in hunk and "#include" not in hunk and hunk.count("\n") == 30
    assert f"> {sentence}\n>\n> — Now in `docs/a.md`" in body


def test_a_template_and_a_huge_message_give_sensible_pages(explain):
    template = "### Summary\n<!-- What? -->\n\n### Test plan\n[PLEASE REMOVE] How?\n\n- [ ] Docs"
    page = explain(f"Add a batch\n\n{template}", {"src/batch.c": "int batch;\n"})
    assert page["dek"] == "Added a batch. By Ada Quill."
    assert "no further explanation" in page["body"] and "On testing" not in page["body"]

    huge = "".join(f"Job {n} waited for the disk for far too long. " for n in range(1500))
    page = explain(f"Add a batch\n\n{huge}")
    assert len(page["prose"]) < 6000 and "is left out here" in page["prose"]
    assert huge.strip() in page["body"]


def test_any_text_gives_a_page_with_its_structure(repo, tmp_path):
    pieces = ["```", "`", "**", "[a](", ")", "<!--", "## Why", "\n", "\n\n", "- ", "* ", "…", "。"]
    pieces += ['Revert "', "é", "#1", ": ", ". ", "The queue ", "Test Plan:", "---", "@a", "    "]
    chance = random.Random(1)
    for _ in range(40):
        repo.commit("".join(chance.choices(pieces, k=chance.randint(0, 60))))
    pub = Publication(tmp_path / "pub", repo)
    pub.publish()
    assert len(pub.commits()) == 41
    for sha in pub.commits():
        html = (pub.site / f"commit/{sha}.html").read_text()
        assert html.count("What Changed</") >= 1 and html.count("<details") >= 1
        assert pub.commit(sha)[0]["title"]


def test_explain_gives_evidence_and_leaves_no_file(repo, tmp_path):
    repo.commit(f"spool: add a batch\n\n{WHY} Is that so?")
    folder = Publication(tmp_path / "empty")
    before = snapshot(tmp_path)
    printed = folder.run("explain", "main", "--repo", repo).stdout
    assert printed.startswith("# spool: Add a batch\n") and f"> {WHY}" in printed
    for decision in ("title", "authors", "inflection", "run", "dek", "kind", "area", "score"):
        assert f"\n- {decision}: " in printed.split("## Evidence")[1]
    assert "- passed over: it leads on to something else\n  > Is that so?" in printed
    assert snapshot(tmp_path) == before and not list(folder.path.iterdir())
    assert "nonesuch" in folder.run("explain", "nonesuch", "--repo", repo, status=None).stderr
    assert "explain HEAD" in folder.run("explain", "--repo", repo, status=2).stderr


def test_a_profile_adds_to_the_conventions_and_takes_from_them(explain, tmp_path):
    profile = tmp_path / "ours"
    profile.mkdir()
    (profile / "messages.ini").write_bytes(
        b"\xef\xbb\xbf[Bots]\r\nNames = Relay, !codex\r\n[boilerplate]\r\nlines = the writer\r\n"
    )
    (profile / "verbs.ini").write_text("[verbs]\nspool = spooled, spools, spooling\n")
    page = explain(f"Spool it all\n\n{WHY}", None, "--profile", profile, author="Relay")
    assert page["dek"] == "Spooled it all."
    assert explain("Add it", None, "--profile", profile, author="Codex")["authors"] == ["Codex"]


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("messages.ini", "[bots]\nname = a", "which takes names, dependency"),
        ("messages.ini", "[robots]\nnames = a", "unknown section"),
        ("messages.ini", "[subjects]\nbump = (", "not a regular expression"),
        ("updates.ini", "[surface]\nflag = --\\w+", "needs a group (?<name>"),
        ("verbs.ini", "[verbs]\nspool = spooled", "needs three forms"),
    ],
)
def test_a_mistake_in_a_profile_is_named_with_its_line(repo, tmp_path, name, text, fault):
    folder = Publication(tmp_path / "empty")
    folder.write(f"ours/{name}", text)
    done = folder.run("explain", "HEAD", "--repo", repo, "--profile", "./ours", status=2)
    assert f"{name}:2" in done.stderr and fault in done.stderr


def test_the_last_enumerator_needs_no_comma(explain):
    def header(*names):
        return {"include/lark.h": "enum lark {\n\t" + ",\n\t".join(names) + "\n};\n"}

    explain("Add options", header("LARK_FAST", "LARK_SAFE"))
    page = explain("Add another option", header("LARK_FAST", "LARK_SAFE", "LARK_SMALL"))
    assert page["story"]["new_symbols"] == ["LARK_SMALL"]
    page = explain("Drop an option", header("LARK_FAST", "LARK_SAFE"))
    assert [notice["name"] for notice in page["story"]["notices"]] == ["`LARK_SMALL`"]


def test_a_cve_as_the_titles_prefix_makes_a_security_fix(explain):
    page = explain("CVE-2026-1234: Escape the path of a queue")
    assert page["kind"] == "security"
    assert "CVE-2026-1234" in page["title"] and "CVE" not in str(page.get("component"))
