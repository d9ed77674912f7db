"""Options, trunkcast.ini, init, and what bad input leaves behind."""

import os
import re

import pytest
from harness import ROOT, Publication, git, snapshot

COMMANDS = [
    *["publish", "init", "pull", "write", "speak", "render", "deploy", "explain", "classify"],
    *["report", "changelog", "digest", "redact", "triage"],
]


@pytest.fixture
def published(repo, pub):
    repo.commit("Add the queue")
    pub.publish()
    repo.commit("Fix a leak in replay", when="2026-03-04")
    return pub


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_option(pub, command):
    assert f"  {command} " in pub.run("--help").stdout
    options = re.findall(r"^  (?:-\w, )?--([a-z-]+)", pub.run(command, "--help").stdout, re.M)
    assert "quiet" in options
    manual = (ROOT / "docs/trunkcast.1").read_text()
    assert [option for option in options if f"Fl -{option}" not in manual] == []


def test_publish_says_what_it_made_and_what_to_open(repo, pub):
    repo.commit("Add the queue", when=pub.now)
    said = pub.publish().stdout
    assert "1 deep dive, 1 episode" in said
    assert "draft" in said and "--close-today" in said and "base_url" in said
    assert said.endswith(f"Open {pub.site}/index.html\n")
    quiet = pub.publish("--quiet")
    assert quiet.stdout + quiet.stderr == ""


def test_stages_one_by_one_give_what_publish_gives(repo, pub, tmp_path):
    repo.commit("Add the queue")
    pub.publish(audio=True)
    other = Publication(tmp_path / "other")
    for arguments in (["pull", repo], ["write"], ["speak"], ["render"]):
        other.run(*arguments)
    assert other.snapshot() == pub.snapshot()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--since", "03/04/2026"], "day-first or month-first"),
        (["--since", "2026-02-30"], "no day of the calendar"),
        (["--since", "2026-03-05", "--until", "2026-03-04"], "is after --until"),
        (["--timezone", "Mars/Olympus"], "Mars/Olympus"),
        (["--timezone", "Asia/Tokyo"], "time zone UTC"),
        (["--profile", "nonesuch"], "nonesuch"),
        (["--base-url", "example.org"], "https://"),
        (["--jobs", "0"], "--jobs"),
        (["--sinc", "x"], "--sinc"),
        (["--format", "json"], "--format does not apply to publish"),
        (["--branch", "main", "--branch=next"], "--branch is given twice"),
        (["one", "two"], "REPO or --repo, not both"),
    ],
)
def test_wrong_options(published, arguments, cause):
    before = published.snapshot()
    assert cause in published.publish(*arguments, status=2).stderr
    assert published.snapshot() == before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("trunkcast.ini", "[site]\n\ntitel = x\n", 'trunkcast.ini:3: unknown key "titel"'),
        ("trunkcast.ini", "[sight]\ntitle = x\n", "unknown section [sight]"),
        ("trunkcast.ini", "[site]\ntitle = a\ntitle = b\n", "set twice"),
        ("trunkcast.ini", "[podcast]\nkeep = many\n", 'keep: "many"'),
        ("trunkcast.ini", "[site]\ntitle = x\n".encode("utf-16"), "UTF-16"),
        ("trunkcast.ini", "[site]\ntitle = café\n".encode("cp1252"), "ini:2: this is not UTF-8"),
        ("templates/html/commit.html", "<p>\n{{#open}}\n", "templates/html/commit.html:2"),
        ("templates/text/deep-dive.md", "{{> nonesuch}}", "deep-dive.md:1: there is no template"),
        ("content/about.md", '{\n"title": oops}\n\nHello', "about.md:2: not valid JSON"),
        ("content/about.md", '{"hidden": "yes"}\n\nHello', '"hidden" must be true or false'),
        ("content/about.md", "---\ntitle: About\n---\n", "YAML"),
    ],
)
def test_wrong_files_leave_the_last_good_site(published, name, text, cause):
    before = snapshot(published.site)
    published.write(name, text)
    done = published.publish(status=None)
    assert done.returncode in (1, 2) and cause in done.stderr
    assert snapshot(published.site) == before


def test_settings_as_people_save_them(repo, pub, tmp_path):
    repo.commit("Add the queue")
    pub.configure("[site]\ntitle = Lark; news #1\nbase_url = https://example.org/n/\n")
    pub.publish()
    other = Publication(tmp_path / "other", repo)
    other.configure(
        "\ufeff; mine\r\n[ Site ]\r\n\r\n  Title: Lark; news #1  \r\nlanguage =\r\n"
        "BASE-URL=https://example.org/n"
    )
    other.publish()
    assert other.snapshot() == pub.snapshot()
    assert "Lark; news #1" in (pub.site / "index.html").read_text()


@pytest.mark.parametrize(
    "name", ["site/index.html", "content/posts/hello.md", "content/repositories/a.md"]
)
def test_folders_of_another_tool_are_refused(repo, pub, name):
    repo.commit("Add the queue")
    pub.write(name, "theirs")
    before = snapshot(pub.path)
    assert "-C DIR" in pub.publish(status=2).stderr
    assert snapshot(pub.path) == before


def test_a_folder_that_cannot_be_written(repo, pub):
    repo.commit("Add the queue")
    blocked = pub.write("file", "") / "below"
    assert f"{blocked}: Not a directory" in pub.publish("-C", blocked, status=1).stderr


@pytest.mark.parametrize("command", ["write", "speak", "render", "deploy"])
def test_later_stages_need_a_publication(pub, command):
    assert "no publication" in pub.run(command, status=1).stderr
    assert os.listdir(pub.path) == []


def test_init_writes_settings_that_all_work(repo, pub):
    repo.commit("Add the queue")
    pub.run("init", repo, "--timezone", "Asia/Tokyo")
    pub.run("publish", "--no-audio")
    assert "Asia/Tokyo" in (pub.content / "show.json").read_text()

    text = (pub.path / "trunkcast.ini").read_text()
    assert "kept" in pub.run("init", repo).stderr
    assert (pub.path / "trunkcast.ini").read_text() == text
    one_repository = re.sub(r"^#\[repo .*\n.*\n", "", text, flags=re.M)
    pub.configure(re.sub(r"^#(\w)", r"\1", one_repository, flags=re.M))
    pub.run("classify")


def test_only_the_named_templates_are_copied(published):
    published.publish("--rewrite")
    before = snapshot(published.path)
    names = published.run("init", "--templates").stdout.split()
    assert "html/commit.html" in names
    assert "nonesuch" in published.run("init", "--templates", "html", "nonesuch", status=2).stderr
    assert snapshot(published.path) == before

    published.run("init", "--templates", "commit.html", "templates/text/calendar.ini")
    assert set(snapshot(published.path / "templates")) == {"html/commit.html", "text/calendar.ini"}
    before = published.snapshot()
    published.run("init", "--templates", *{name.split("/")[0] for name in names})
    assert set(snapshot(published.path / "templates")) == set(names)
    assert "warning" not in published.publish("--rewrite").stderr
    assert published.snapshot() == before


def test_workflows_go_to_the_top_of_the_repository(repo):
    inner = Publication(repo.path / "docs/news")
    inner.run("init", "--workflow")
    assert "'docs/news/'" in (repo.path / ".github/workflows/trunkcast.yml").read_text()
    assert git(repo, "status", "--short", "-uall").count("\n") == 1
    assert os.listdir(inner.path) == ["trunkcast.ini"]


def test_the_repository_need_be_named_only_once(published):
    published.run("publish", "--no-audio", "-j1")
    assert len(published.commits()) == 2
    assert "Fix a leak in replay" in published.run("explain", "HEAD").stdout


def test_a_wrong_profile_settles_nothing(repo, pub):
    repo.commit("Add the queue")
    pub.publish("--profile", "nonesuch", status=2)
    assert not pub.content.exists()


def test_a_copy_that_is_not_used_is_only_pointed_out(published):
    published.write("templates/text/deepdive.md", "{{#open}}")
    published.write("templates/html/_gone.html", "{{> _also_gone}}")
    published.write("templates/profiles/default/gone.ini", "no key")
    published.write("templates/html/page.html", "{{> _mine}}")
    published.write("templates/html/_mine.html", "Mine")
    published.write("content/about.md", "About.")
    said = published.publish().stderr
    assert "templates/text/deepdive.md overrides no template" in said
    assert "_gone.html" in said and "gone.ini" in said and "_mine" not in said
    assert (published.site / "about.html").read_text() == "Mine"


@pytest.mark.parametrize("name", ["trunkcast.ini.txt", "Trunkcast.INI", ".trunkcast.ini"])
def test_a_near_miss_of_the_settings_stops_the_run(repo, pub, name):
    pub.write(name, f"[source]\nwithhold = {repo.commit('Add the queue')}\n")
    assert name in pub.publish(status=2).stderr
    assert os.listdir(pub.path) == [name]


def test_an_editors_lock_is_ignored(published):
    (published.content / ".#about.md").symlink_to("ada@host.1234")
    published.publish()
    assert len(published.commits()) == 2


@pytest.mark.parametrize("command", [["changelog"], ["digest", "2026-03-02"]])
def test_commands_that_only_read_find_the_publication_upwards(repo, command):
    repo.commit("Add the queue")
    held = repo.commit("Fix the marmalade")
    inside = Publication(repo.path / "src/spool")
    assert "marmalade" in inside.run(*command).stdout
    Publication(repo.path).configure(f"[source]\nwithhold = {held}\n")
    printed = inside.run(*command).stdout
    assert "queue" in printed and "marmalade" not in printed


def test_an_unchanged_copy_from_release_1_0_0_gives_way(published):
    published.publish()
    before = published.snapshot()
    old = ROOT / "tests/support/item-1.0.0.html"
    published.write("templates/feeds/item.html", old.read_text().replace("\n", "\r\n"))
    assert "unchanged copies" in published.publish().stderr
    assert published.snapshot() == before
    published.write("templates/feeds/item.html", old.read_text() + "Mine")
    assert "warning" not in published.publish().stderr
    assert "Mine" in (published.site / "feed.xml").read_text()
