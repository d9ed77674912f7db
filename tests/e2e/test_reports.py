"""Weekly reports, `trunkcast report` and `trunkcast digest`."""

import json
import re

import pytest
from fake_github import FakeGitHub
from harness import git, read_page, snapshot

FORGE = "https://github.com/acme/queue"
EXPLAINED = (
    "spool: Combine fsync calls in the journal writer (#412)\n\n"
    "The journal writer called fsync once per record, so a burst of jobs stalled the queue.\n"
)


def week(pub, name="2026-W10"):
    return read_page(pub.content / f"reports/{name}.md")


def section(body, heading):
    return re.search(rf"^## {heading}.*?(?=^## |\Z)", body, re.MULTILINE | re.DOTALL)[0]


def counted(body):
    return sum(map(int, re.findall(r"^## .* \((\d+) commits?", body, re.MULTILINE)))


def printed(pub, command, *args, **options):
    return pub.run(command, "--repo", pub.repo, *args, **options).stdout


@pytest.fixture
def busy(repo):
    """A quiet week 9, and a week 10 with two areas, a revert, a breaking change and a newcomer."""
    repo.git("remote", "add", "origin", FORGE + ".git")
    repo.commit("Start the queue", when="2026-02-24")
    shas = {"fsync": repo.commit(EXPLAINED, when="2026-03-02")}
    shas["peek"] = repo.commit("spool: Add a way to peek (#413)")
    shas["leak"] = repo.commit("spool: Fix a leak in replay (#414)", author="Dov Ilmer")
    shas["dns"] = repo.commit("Cache DNS answers (#415)", when="2026-03-03")
    message = f'Revert "Cache DNS answers (#415)" (#416)\n\nThis reverts commit {shas["dns"]}.'
    shas["revert"] = repo.commit(message)
    shas["break"] = repo.commit("feat!: Take sizes in bytes (#417)\n\nBREAKING CHANGE: Pass bytes.")
    for number in (418, 419):
        files = {f"docs/{number}.md": "Words.\n"}
        shas[number] = repo.commit(f"docs: Describe part {number} (#{number})", files)
    return shas


def test_a_week_has_every_part_and_adds_up(pub, busy):
    pub.publish()
    front, body = week(pub)
    assert (front["day"], front["until"], front["draft"]) == ("2026-03-02", "2026-03-08", False)
    assert front["commits"] == list(busy.values())
    assert counted(body) == 8
    assert body.startswith("8 commits landed from March 2 to March 8, 2026.")
    assert "The week before had [1 commit](../report/2026-W09.html)" in body
    headings = re.findall(r"^## (.*)", body, re.MULTILINE)
    assert (headings[0], headings[-1]) == ("Before you update", "Summary table")
    assert "Pass bytes." in section(body, "Before you update")
    assert f"[#412](../commit/{busy['fsync']}.html)" in body
    assert "Dov Ilmer" in section(body, "New contributors")
    assert (
        body.count("Cache DNS") == section(body, r"Reverts \(2 commits\)").count("Cache DNS") == 1
    )


def test_only_a_sizeable_movement_is_told(repo, pub):
    for day, counts in (("2026-02-24", (1, 8, 4)), ("2026-03-02", (7, 2, 2))):
        for folder, count in zip(("net", "spool", "cli"), counts, strict=True):
            for _ in range(count):
                files = {f"src/{folder}/{folder}.c": f"static int part = {repo.count};\n"}
                repo.commit(f"Add part {repo.count}", files, when=day)
    opening = printed(pub, "report", "2026-W10").splitlines()[2]
    assert opening.endswith(
        "had 13 commits; net grew most, from 1 to 7, and spool fell most, from 8 to 2."
    )
    assert re.search(r"\(\[7\]\(#1-net-7-commits-1-person\)\), \*\*.*\)\), and \*\*", opening)


@pytest.mark.parametrize(("verb", "goal"), [("Fix", "| 3 fixes |"), ("Annotate", "| 3 commits |")])
def test_a_goal_counts_no_kind_that_is_a_guess(repo, pub, verb, goal):
    repo.commit("Start the queue", when="2026-02-24")
    for name in ("queue", "stack", "heap"):
        repo.commit(f"{verb} the {name}", when="2026-03-02")
    assert goal in printed(pub, "report", "2026-W10")


def test_small_areas_share_a_heading_of_their_own_names(repo, pub):
    for name in ("ftp", "imap", "smtp", "ftp", "wal", "cli", "net", "ui", "tls", "fs"):
        repo.commit("Start it", {f"src/{name}/a.c": f"// {repo.count}\n"}, when="2026-02-24")
    for name, title in (("smtp", "Fix a leak"), ("imap", "Add idling"), ("smtp", "Fix a race")):
        repo.commit(f"{name}: {title}", {f"src/{name}/a.c": f"// {title}\n"}, when="2026-03-02")
    for tag in ("v1.0.0", "lark-ui-v1.0.0"):
        repo.git("tag", tag)
    text = re.sub(r" \(\w{7}\)", "", printed(pub, "report", "2026-W10"))
    assert "## 1. smtp, imap (3 commits" in text
    assert re.search(r"^- \*\*smtp:\*\* Fixed a \w+; fixed a \w+\.$", text, re.MULTILINE)
    assert "| 2 fixes in smtp; 1 feature in imap |" in text
    assert "- Also out: lark-ui 1.0.0." in text


def test_a_draft_grows_and_a_closed_report_never_changes(repo, pub):
    first = repo.commit("Add a queue", when="2026-03-02")
    pub.publish(now="2026-03-04")
    assert week(pub)[0]["draft"]
    second = repo.commit("Add a stack", when="2026-03-05")
    pub.publish(now="2026-03-09")
    closed = week(pub)
    assert (closed[0]["draft"], closed[0]["commits"]) == (False, [first, second])

    late = repo.commit("Add a heap", when="2026-03-07")
    monday = repo.commit("Add a tree", when="2026-03-09")
    for now in ("2026-03-10", "2026-03-17"):
        pub.publish(now=now)
        assert week(pub) == closed
        assert week(pub, "2026-W11")[0]["commits"] == [late, monday]
    assert "1 commit dated earlier" in week(pub, "2026-W11")[1]


def test_an_edited_draft_closes_as_it_stands(repo, pub):
    repo.commit("Add a queue", when="2026-03-02")
    pub.publish(now="2026-03-04")
    pub.edit(pub.content / "reports/2026-W10.md", "Our own words.\n")
    pub.publish("--rewrite", now="2026-03-10")
    assert (week(pub)[0]["draft"], week(pub)[1]) == (False, "Our own words.\n")


def test_a_partly_covered_week_is_completed_later(pub, busy):
    pub.publish("--since", "2026-03-03")
    front, body = week(pub)
    assert front["lacks"] == ["days"]
    assert "before March 3 are not covered" in body
    assert "week before" not in body
    pub.publish("--all")
    assert "lacks" not in week(pub)[0]
    assert counted(week(pub)[1]) == 8


def test_corrections_reach_a_draft_and_what_is_held_back_does_not(pub, busy):
    pub.configure(f"[source]\nwithhold = {busy['break']}\n")
    pub.publish(now="2026-03-05")
    pub.edit(pub.commit_path(busy["leak"]), hidden=True)
    pub.edit(pub.commit_path(busy["peek"]), title="Monitors can look in")
    pub.publish(now="2026-03-05")
    days = ["--since", "2026-03-02", "--until", "2026-03-08"]
    for text in (week(pub)[1], printed(pub, "report", *days), printed(pub, "digest", "2026-W10")):
        assert "6 commits" in text
        assert "Monitors can look in" in text
        assert not re.search("Dov|leak|bytes|#414|#417", text)


def test_report_prints_the_last_full_week_and_leaves_no_file(repo, pub, busy):
    repo.commit("Add a tree", when="2026-03-10")
    text = printed(pub, "report", now="2026-03-11")
    assert text.startswith("# queue: the week of March 2 to March 8, 2026\n")
    assert f"[#412]({FORGE}/pull/412)" in text
    assert text == printed(pub, "report", "2026-W10", "--jobs", 1)
    assert snapshot(pub.path) == {}


def test_report_as_json_for_any_range(pub, busy):
    days = ["--since", "2026-02-01", "--until", "2026-03-02"]
    view = json.loads(printed(pub, "report", *days, "--format", "json"))
    assert view["total"]["count"] == len(view["commits"]) == 4
    sorted_in = [sha for category in view["categories"] for sha in category["commits"]]
    assert sorted(sorted_in) == sorted(commit["sha"] for commit in view["commits"])
    assert "No commits landed" in printed(pub, "report", "2026-W20", now="2026-06-01")


def test_a_title_cannot_break_the_table(repo, pub):
    for verb in ("Add", "Fix", "Drop", "Test"):
        repo.commit(f"{verb} a|b <pre> __init__")
    pub.publish()
    html = (pub.site / "report/2026-W10.html").read_text()
    assert re.search(r"<td[^>]*>a\|b &lt;pre&gt; __init__</td>", html)


@pytest.fixture
def github(pub, busy):
    with FakeGitHub() as fake:
        pub.configure(fake.config() + f"[source]\nwithhold = {busy['peek']}\n")
        when = "2026-03-03T10:00:00Z"
        fake.add_pull(412, "Combine fsync calls", closed=when)  # as when a bot lands it
        fake.add_pull(413, "Add a way to peek", merged=when, merge_sha=busy["peek"])
        fake.add_pull(500, "Add priorities", updated=when, author="cleo")
        fake.add_pull(501, "Rewrite it all", closed=when)
        yield fake


def test_pulls_are_told_by_what_history_says(pub, github):
    text = printed(pub, "report", "2026-W10", "--pulls", env=github.env())
    states = re.findall(r"^- \*\*(\w+):\*\* .*\[#(\d+)\]", section(text, "Pull"), re.MULTILINE)
    assert sorted(states) == [("Closed", "501"), ("Landed", "412"), ("Open", "500")]


def test_pulls_need_github(pub, busy):
    assert "GITHUB_TOKEN" in pub.run("report", "--repo", pub.repo, "--pulls", status=2).stderr


def test_what_is_in_progress_outlives_the_cache(repo, pub, github):
    pub.publish(now="2026-03-05", env=github.env())
    listed = section(week(pub)[1], "Still in progress")
    assert re.findall(r"#\d+", listed) == ["#500"]
    for path in pub.cache.glob("facts.*"):
        path.unlink()
    repo.commit("Add a tree", when="2026-03-05")
    pub.publish("--offline", now="2026-03-06")
    assert section(week(pub)[1], "Still in progress") == listed


def test_a_new_template_changes_no_closed_report(pub, busy):
    pub.publish()
    pub.write("templates/text/report.md", "Other words.\n")
    before = snapshot(pub.content)
    pub.publish()
    assert snapshot(pub.content) == before


def test_a_digest_opens_with_what_breaks_and_links_the_site(repo, pub, busy):
    pub.configure("[site]\nbase_url = https://example.org/blog\n")
    pub.publish()
    git(repo.path, "update-ref", "-d", "refs/heads/main")  # the record is enough
    text = pub.run("digest").stdout
    assert pub.episode("2026-03-03")[0]["title"] in text
    assert text.index("Before you update") < text.index("Top stories")
    assert f"(https://example.org/blog/commit/{busy['break']}.html)" in text
    assert "Cache DNS" not in text.split("\n", 1)[1]


@pytest.mark.parametrize("form", ["md", "text", "slack"])
def test_a_digest_fits_a_message_and_notifies_nobody(repo, pub, form):
    for number in range(14):
        filler = "and then some more words " * 12
        footer = f"\n\nBREAKING CHANGE: Ask <@U1> {filler}." if number % 2 else ""
        repo.commit(f"Tell @everyone and <!channel> of part {number} {filler}{footer}")
    text = printed(pub, "digest", "2026-03-02", "--format", form)
    assert 500 < len(text) < 2000
    assert "everyone" in text
    assert not re.search(r"@\w", text)
    if form == "slack":
        assert not re.search("<[!@]", json.loads(text)["text"])
    assert snapshot(pub.path) == {}


def test_a_digest_for_mail_is_self_contained(repo, pub, busy):
    repo.commit("Escape <script>alert(1)</script> in `names`", when="2026-03-04")
    html = printed(pub, "digest", "2026-03-04", "--format", "html")
    assert html.startswith("<!DOCTYPE html>")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; in <code>names</code>" in html
    assert not re.search(r"<script|<link|src=", html)
    assert all(url.startswith(FORGE) for url in re.findall(r'href="([^"]*)"', html))


def test_a_day_without_commits_has_no_digest(pub, busy):
    done = pub.run("digest", "2026-03-07", "--repo", pub.repo, status=1)
    assert (done.stdout, "2026-03-07" in done.stderr) == ("", True)
