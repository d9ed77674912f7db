"""What a page keeps of its author's words and takes from the diff, in one history."""

import re

import pytest
from harness import Publication, Repo

WHY = "The writer called fsync once per record, so a burst of small jobs stalled the queue."
TABLE = "| disk | before | after |\n| --- | --- | --: |\n| a `x|y` one | 9 ms\n| 2 ms |"
RETRY = "int retry(void)\n{\n%s    return 0;\n}\n"
NOTE = (
    "The journal has been taught to collect its records in one batch, flushing it when it is full "
    "or its time is up, which makes a burst of small jobs much cheaper on disks that are slow."
)
LONG_NOTE = (
    "A pool that went to the background did not keep a second one from starting its workers on "
    "the same queue at the same time, which has been corrected"
)
SLEEP = "Old disks drop the lock unless we sleep before taking it."
LOCK = (
    "static int %s(void)\n{\n%s    return take(%s);\n}\n\nint lock(void)\n{\n    return %s();\n}\n"
)
ENTRY = "- Breaking change: remove support for %s as a store of jobs.\n"


def lock(body, wait="WAIT_LONG", name="try_lock"):
    return {"src/lock.c": LOCK % (name, body, wait, name)}


def versions(pad, check):
    return {
        "package.json": f'{{\n  "devDependencies": {{\n    "left-pad": "{pad}"\n  }}\n}}\n',
        ".github/workflows/ci.yml": f"steps:\n  - uses: lark/check@{check}\n",
    }


ORDER = "Create the workers before the first job is read."
ASIDE = "This prevents a stray file in slow tests."
ONCE = ("WAIT_SHORT", "lock_once")
POOL = 'void grow(void)\n{\n    /* Counts %s workers. */\n    count();\n    say("%s");\n}\n'
SCHEMA = '{\n  "workers": {\n    "default": %d\n  }\n}\n'
GHSA = "GHSA-2c4f-9xq7-m3vw"

# A name, a message, and the files that it changes.
COMMITS = [
    ("start", "Start", {"docs/TODO.md": "- Consider a cache\n- Page\n", "src/retry.c": RETRY % ""}),
    (
        "whole",
        "Slim down\n\nDrop the `x` mode now that `y` is the default. This makes life easier.",
    ),
    (
        "summary",
        "Batch journal writes\n\n## Summary\n- Batch the journal's writes on slow disks\n- Tidy up"
        "\n\n## Notes\nThe timings are kept as a regression check.",
    ),
    (
        "options",
        "Lock less\n\nThere are two ways:\n\n1. lock each job\n2. lock the batch\n\n"
        "This switches from option 1 to option 2 for all queues.",
    ),
    (
        "history",
        "Flush on time\n\nAn earlier version of this change used a thread for each disk. "
        f"Review found that it could deadlock at exit.\n\n{WHY}",
    ),
    (
        "squash",
        "Add raw jobs (#5)\n\n* Add raw jobs\n\nAdd an option `allow_raw` so that raw jobs can be "
        "queued.\n\n* Remove allow_raw again\n\nRaw jobs are always safe to queue.",
    ),
    ("table", f"Speed up\n\nIt is **quicker**, see [the run](https://x.test/1):\n\n{TABLE}"),
    ("markup", "Escape\n\nNot [this](javascript:x) or <b>that</b>, but 2**31 and __init__ stay."),
    ("german", "Puffer\n\nDer Puffer wird jetzt geleert, z. B. Nach jedem Auftrag der Schlange."),
    ("part", "Time out\n\ncf-dns: set the timer while we wait.\n\nReported-by Bram Osk"),
    ("gain", f"Batch\n\n{WHY} The batch reduces the time of a burst by 40% on slow disks."),
    ("breaks", "New frames\n\nThis is a breaking change: old clients cannot connect."),
    ("fork", "Merge commit from fork\n\n* fix: check the length of a token\n\n* test: add a case"),
    ("patch", f"Patch for {GHSA}\n\nEscape the path of a queue"),
    ("prose", f"Merge commit from fork\n\nTokens of any\nlength were read. {WHY}"),
    ("plan", "DEPRECATE: add tapes", {"docs/DEPRECATE.md": "Tapes go in 2.O.\n"}),
    ("replan", "DEPRECATE: fix a typo", {"docs/DEPRECATE.md": "Tapes go in 2.0.\n"}),
    ("tool", "[lark-release-tool] prepare the next round", {"pom.xml": "1\n"}),
    (
        "spread",
        "Raise the limits",
        {"meter/src/a.c": "int a;\n", "pom.xml": "2\n", "a/pom.xml": "2\n"},
    ),
    ("noun", "Fused reader override"),
    ("behaviour", "Don't retry on EOF"),
    ("todo", "TODO: don't consider a cache", {"docs/TODO.md": "- Page\n"}),
    ("race", "[queue] Fix the race (#38)"),
    ("unrace", "[queue] Revert the race fix (#38) (#41)"),
    ("drain", "fix(server): drain stdin (#50)"),
    ("undrain", "revert(server): drain stdin (#52)"),
    ("wide", "Add lanes", {f"src/lane{n}.c": "int a;\n" for n in range(5)}),
    ("unwide", 'Revert "Add lanes"', {"src/lane0.c": None}),
    ("batch", "The 16th batch", {"RelNotes/2.txt": "Notes\n"}),
    ("columns", "Grow the pool\n\nIt pays.\n\nsize  time\n2     9 ms\n16    2 ms"),
    ("topic", f"pool: order of events\n\n{ORDER}"),
    (
        "tested",
        "test(lock): cover a busy disk",
        {"tests/test_disk.py": "def test_busy_disk(): 1\n"},
    ),
    ("lock", "Add a lock", lock(f"    /* {SLEEP} */\n    nap();\n") | versions("^1.2.0", "v1.0")),
    ("versions", "Update dependencies", versions("^1.3.0", "v2.1")),
    ("rewrap", "Tidy the lock", lock(f"    /* {SLEEP[:23]}\n     *{SLEEP[23:]} */\n    nap();\n")),
    ("gone", "Do not sleep for the lock", lock("")),
    ("swap", "Give up sooner", lock("", "WAIT_SHORT")),
    ("rename", "Tidy names", lock("", "WAIT_SHORT", "lock_once")),
    ("guard", "Survive a bad start", lock("    if (!disk)\n        return -1;\n", *ONCE)),
    ("wider", "Survive a full one", lock("    if (!disk || full)\n        return -1;\n", *ONCE)),
    ("worded", "Say more", {"src/pool.c": POOL % ("teh", "no room"), "a.json": SCHEMA % 4}),
    ("typo", "Fix a typo", {"src/pool.c": POOL % ("the", "no room")}),
    ("told", "Help more", {"src/pool.c": POOL % ("the", "no room for a worker")}),
    ("schema", "Update the schema", {"a.json": SCHEMA % 8}),
    ("back", "Revert the larger pool", {"a.json": SCHEMA % 4}),
    ("aside", f"Drop the timer in slow tests\n\n{ASIDE}"),
    (
        "release",
        "release: v1.1.0",
        {"CHANGELOG.md": "## 1.1.0\n\n- Queues can be paused.\n- Locks time out sooner.\n"},
    ),
    ("entries", "Drop stores", {"CHANGELOG.md": ENTRY % "tapes" + ENTRY % "drums"}),
    (
        "entry",
        "Slim the core\n\nPR #73",
        {"CHANGELOG.md": ENTRY % "tapes" + ENTRY % "cards" + ENTRY % "drums"},
    ),
    (
        "bare",
        "Limit retries",
        {
            ".changeset/a.md": "---\n'lark': patch\n---\n\nRetries now stop after five attempts.\n",
            "docs/use.md": "# Use\n\nSet `retry.attempts` to limit how often retries happen.\n",
            "src/retry.c": RETRY
            % (
                "    /* Stop early, because a lost disk would\n"
                "     * otherwise be retried for ever. */\n"
                '    // TODO: think of something better to do here\n    die("too many attempts "\n'
                '        "for %s", name);\n'
            ),
            "tests/test_retry.py": "def test_sixth_attempt_is_refused():\n    pass\n",
        },
    ),
    ("mended", "Say less", {"src/retry.c": RETRY % '    die("too many attempts for %d", id);\n'}),
    (
        "verified",
        "pool: on overflow, switch to a list\n\nAdd test 12 to verify the list on overflow.",
        {"src/list.c": "int list;\n"},
    ),
    (
        "moved",
        "Move the guide",
        {
            "docs/use.md": "# Use\n",
            "docs/more.md": "# More\n\nA\n\nB\n\nC\n\n"
            "Set `retry.attempts` to limit how\noften retries happen.\n",
        },
    ),
]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    repo = Repo(folder / "larkspool")
    shas = {name: repo.commit(*how) for name, *how in COMMITS}
    repo.git("tag", "v1.0.0")
    shas["shipped"] = repo.commit(f"Mend the timer\n\nRegression from {shas['part']}")
    shas["caught"] = repo.commit(f"Mend it again\n\nRegression from {shas['shipped']}")
    repo.git("checkout", "-q", "-b", "topic")
    repo.commit(f"journal: add a batch\n\n{WHY}")
    repo.commit("journal: flush it on time\n\nA batch that never fills must not wait for ever.")
    repo.git("checkout", "-q", "main")
    repo.merge(f"Merge branch 'bo/batch'\n\n{NOTE}", "topic")
    shas["merge"] = repo.git("rev-parse", "HEAD").strip()
    repo.git("checkout", "-q", "-b", "other")
    repo.commit("pool: take the lock before forking")
    repo.commit("pool: count the workers")
    repo.git("checkout", "-q", "main")
    repo.merge(f"Merge branch 'bo/double-start'\n\n{LONG_NOTE}.", "other")
    shas["noted"] = repo.git("rev-parse", "HEAD").strip()
    pub = Publication(folder / "pub", repo)
    pub.publish()
    found = {}
    for name, sha in shas.items():
        front, body = pub.commit(sha)
        html = (pub.site / f"commit/{sha}.html").read_text()
        found[name] = front | {"text": body.split("## What Changed")[0], "html": html}
    return found


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("whole", "> Drop the `x` mode now that `y` is the default. This makes life easier.\n"),
        ("summary", "> - Tidy up\n>\n> ### Notes\n>\n> The timings are kept"),
        ("options", "ways:\n>\n> 1. lock each job\n> 2. lock the batch\n>\n> This switches"),
        ("history", "> An earlier version of this change"),
        ("table", "> It is **quicker**, see [the run](https://x.test/1):"),
        ("table", "> | --- | --- | ---: |\n> | a \\`x\\|y\\` one | 9 ms | 2 ms |\n"),
        ("part", "> cf-dns: set the timer while we wait.\n>\n> — Ada"),
        ("breaks", "Before you update"),
        ("columns", "> ```text\n> size  time\n> 2     9 ms\n> 16    2 ms\n> ```"),
        ("versions", "| `left-pad` | `^1.2.0` | `^1.3.0` | `package.json` |\n"),
        ("versions", "| `lark/check` | `v1.0` | `v2.1` | `.github/workflows/ci.yml` |\n"),
        ("swap", "In `src/lock.c`, `WAIT_LONG` becomes `WAIT_SHORT`.\n"),
        ("table", "one”, the author's table has “9 ms” under “before” and “2 ms”"),
        ("guard", "A new check in `lock_once`: if `!disk`, then `return -1`."),
        ("wider", "A condition in `lock_once` was `!disk`, and is now `!disk || full`."),
        ("typo", "“Counts teh workers.” now reads “Counts the workers.” in `src/pool.c`."),
        ("told", "“no room” now reads “no room for a worker”"),
        ("schema", "| `workers.default` | `4` | `8` |"),
        ("topic", f"> {ORDER}"),
        ("bare", "— A comment in `retry`, in `src/retry.c`"),
        ("release", "> - Queues can be paused.\n> - Locks time out sooner.\n>\n> — Among the"),
        ("merge", f"### journal: add a batch\n\n> {WHY}\n>\n> — Ada Quill, in a commit of"),
        ("merge", "### journal: flush it on time\n\n> A batch that never fills"),
        ("bare", "how often retries happen.\n>\n> — Now in `docs/use.md`"),
        ("bare", "> Stop early, because a lost disk would otherwise be retried for ever.\n"),
        ("bare", "A new message in `src/retry.c`: `too many attempts for %s`"),
        ("bare", "- “sixth attempt is refused”"),
    ],
)
def test_the_page_has(pages, name, wanted):
    assert wanted in pages[name]["text"]


@pytest.mark.parametrize(
    ("name", "dek"),
    [
        ("summary", "Batch the journal's writes on slow disks"),
        ("options", "Lock less. By Ada Quill."),
        ("squash", "Added raw jobs. By Ada Quill."),
        ("noun", "Fused reader override. By Ada Quill."),
        ("behaviour", "Don't retry on EOF. By Ada Quill."),
        ("todo", "A removal from `docs/TODO.md` alone: “don't consider a cache”. By Ada Quill."),
        ("batch", "Housekeeping in `RelNotes/2.txt`: The 16th batch. By Ada Quill."),
        ("bare", "Retries now stop after five attempts."),
        ("merge", NOTE),
        ("release", "Marks the release of v1.1.0. By Ada Quill."),
        ("tested", "In lock: covered a busy disk. Only tests change. By Ada Quill."),
        ("topic", f"In pool: order of events. “{ORDER}” By Ada Quill."),
        ("aside", f"Dropped the timer in slow tests. “{ASIDE}” By Ada Quill."),
        ("rewrap", "Tidied the lock. Only comments change. By Ada Quill."),
        ("verified", "In pool: on overflow, switch to a list. By Ada Quill."),
        ("tool", "Prepared the next round. Only `pom.xml` changes. By Ada Quill."),
        ("spread", "Raised the limits. By Ada Quill."),
        ("unwide", "Reverts part of “Add lanes”. By Ada Quill."),
    ],
)
def test_the_dek_says_what_changed(pages, name, dek):
    assert pages[name]["dek"] == dek


def test_what_is_spoken_stands_alone_and_still_holds(pages):
    assert "run" not in pages["options"]["story"]
    assert pages["history"]["story"]["run"] == [WHY]
    assert "allow_raw" not in str(pages["squash"]["story"])
    assert len(pages["german"]["story"]["run"]) == 1
    assert pages["gain"]["story"]["gain"].startswith("The batch reduces")
    assert pages["bare"]["story"]["announcement"]["path"] == ".changeset/a.md"
    assert "deed" not in pages["noun"]["story"]


def test_background_is_what_the_code_still_says(repo, pub):
    code = 'def drain(queue):\n    """%s"""\n%s    return queue\n'
    old = "Empties a queue and waits for its workers."
    repo.commit("Start", {"lark/queue.py": code % (old, "    queue.wait()\n")})
    sha = repo.commit("Hurry", {"lark/queue.py": "def drain(queue):\n    return queue\n"})
    pub.publish()
    front, body = pub.commit(sha)
    assert "background" not in front["story"]
    assert "## Background" not in body


def test_only_what_is_new_and_for_readers_is_quoted_from_the_diff(pages):
    assert "TODO" not in pages["bare"]["text"]
    assert "From the Diff" not in pages["moved"]["text"] + pages["rewrap"]["text"]
    assert "Tested By" not in pages["tested"]["text"]
    assert "A new message" not in pages["mended"]["text"]


def test_a_neighbours_entry_is_not_quoted(pages):
    said = pages["entry"]["dek"] + pages["entry"]["text"]
    assert "cards" in said and not re.search("tapes|drums|#73", said)


def test_a_new_name_is_no_addition(pages):
    assert "Renames <code>try_lock → lock_once</code>" in pages["rename"]["html"]
    assert "Removes" not in pages["rename"]["html"]


def test_a_readme_is_background_only_where_it_bears_on_the_change(repo, pub):
    readme = "# Spool\n\nThe journal makes a queue survive a crash.\n"
    repo.commit("Start", {"src/spool/README.md": readme})
    shas = [repo.commit(title) for title in ("Replay the journal after a crash", "Add lanes")]
    pub.publish()
    assert ["## Background" in pub.commit(sha)[1] for sha in shas] == [True, False]


def test_a_table_is_a_table_and_other_markup_is_text(pages):
    assert (
        "<table" in pages["table"]["html"] and 'href="https://x.test/1"' in pages["table"]["html"]
    )
    wanted = "Not [this](javascript:x) or &lt;b&gt;that&lt;/b&gt;, but 2**31 and __init__ stay.</p>"
    assert wanted in pages["markup"]["html"]


def test_headlines_are_whole(pages):
    assert pages["merge"]["title"] == f"journal: {NOTE.split(',')[0]}"
    assert pages["noted"]["title"] == f"pool: {LONG_NOTE}"
    assert pages["batch"]["story"]["housekeeping"] and pages["todo"]["story"]["housekeeping"]


def test_an_advisorys_fix_has_its_own_title(pages):
    assert [(pages[name]["kind"], pages[name]["title"]) for name in ("fork", "patch", "prose")] == [
        ("security", "Check the length of a token"),
        ("security", "Escape the path of a queue"),
        ("security", "Tokens of any length were read"),
    ]


def test_mending_a_document_announces_nothing(pages):
    assert [pages[name]["kind"] for name in ("plan", "replan")] == ["deprecation", "docs"]


def test_a_submodules_commit_is_no_wording(repo, pub):
    for digit in "12":
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},src/LESS")
        repo.git("commit", "-qm", "Move on")
    pub.publish()
    assert "now reads" not in pub.commit(repo.head())[1]


def test_reverts_are_linked_and_headlined(pages):
    for name, title in (
        ("race", "queue: Revert the race fix"),
        ("drain", 'server: Revert "drain stdin"'),
    ):
        revert = pages[f"un{name}"]
        assert (revert["title"], revert["reverts"]) == (title, [pages[name]["sha"]])
        assert revert["sha"] in pages[name]["html"]


def test_a_revert_that_names_nothing_is_linked_by_its_lines(pages):
    assert pages["back"]["reverts"] == [pages["schema"]["sha"]]


def test_a_page_says_its_title_once(pages):
    shown = {name: 'class="dek"' in pages[name]["html"] for name in ("noun", "summary")}
    assert shown == {"noun": False, "summary": True}


def test_a_fix_says_which_release_had_its_bug(pages):
    said = {
        name: re.search("The bug shipped in</dt><dd>(?:<a.*?>)?([^<]*)", pages[name]["html"])[1]
        for name in ("shipped", "caught")
    }
    assert said == {"shipped": "v1.0.0", "caught": "no release"}


def test_a_quoted_dek_names_its_source(pages):
    assert "quoted from the changelog" in pages["bare"]["html"]
