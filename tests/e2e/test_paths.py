"""A few folders of a repository: --path and [source] paths."""

import json

import pytest
from harness import Publication, Repo


@pytest.fixture(scope="module")
def mono(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("paths") / "mono")
    repo.commit(
        "Start the tree",
        {
            "spool/__init__.py": "",
            "net/__init__.py": "",
            "web/__init__.py": "",
            "spool/a.py": "def drain(): pass\n",
        },
    )
    repo.commit("Add the web view", {"web/view.py": "def show(): pass\n", "spool-old/a": "1\n"})
    repo.git("tag", "v1.0.0")
    repo.both = repo.commit(
        "Rename the entry points",
        {"spool/a.py": "def flush(): pass\n", "web/view.py": "def secret_view(): pass\n"},
        when="2026-03-03",
    )
    repo.commit("Describe the spool", {"spool/docs/guide.md": "Words.\n"})
    repo.commit("Add a socket", {"net/tcp/socket.py": "def dial(): pass\n"})
    repo.commit("Nothing at all", {})
    repo.git("tag", "v2.0.0")
    repo.commit("Polish the web view", {"web/view.py": "def polish(): pass\n"}, when="2026-05-04")
    return repo


@pytest.fixture
def pub(tmp_path, mono):
    publication = Publication(tmp_path / "news", mono)
    publication.now = "2026-05-20"
    return publication


@pytest.mark.parametrize(
    ("given", "pathspec"),
    [
        (["./spool/", "net/tcp"], ["spool", "net/tcp"]),
        (["spool", "!spool/docs"], ["spool", ":!spool/docs"]),
        ([":!web", "! *.md"], [":!web", ":!*.md"]),
        (["*/tcp/*.py"], ["*/tcp/*.py"]),
    ],
)
def test_the_stories_are_the_commits_that_git_lists(pub, mono, given, pathspec):
    pub.publish(*(f"--path={path}" for path in given))
    listed = mono.git("log", "--first-parent", "--format=%H", "--", *pathspec).split()
    assert listed
    assert pub.commits() == set(listed)


def test_a_commit_is_told_by_its_part_and_the_record_remembers_the_paths(pub, mono):
    pub.publish("--path", "spool")
    front, _ = pub.commit(mono.both)
    assert (front["files"], front["paths"]) == (1, ["spool/a.py"])
    pub.configure("[site]\ntitle = Spool\n")
    pub.publish()
    assert len(pub.commits()) == 3
    assert not [path for path in pub.content.rglob("*.md") if "secret_view" in path.read_text()]
    pub.configure("[source]\npaths = .\n")
    pub.publish()
    assert len(pub.commits()) == 7


def test_commands_that_print_follow_the_setting_and_the_option(pub, mono):
    pub.configure(f"[source]\nrepo = {mono}\npaths = spool, !spool/docs\n")
    for command in (["report", "2026-W10"], ["digest", "2026-03-03"], ["changelog", "v2.0.0"]):
        text = pub.run(*command).stdout.lower()
        assert "entry points" in text
        assert "socket" not in text and "describe the spool" not in text
        assert "socket" in pub.run(*command, "--path", "net").stdout.lower()
    changes = json.loads(pub.run("api", "v2.0.0", "--format=json", "--path=!web").stdout)
    assert {change["path"] for change in changes} == {"spool/a.py", "net/tcp/socket.py"}


def test_the_option_narrows_what_a_record_has(pub):
    pub.publish("--all")
    for command in (["report", "2026-W10"], ["digest", "2026-03-03"], ["digest"]):
        text = pub.run(*command, "--path", "net").stdout.lower()
        assert "socket" in text and "entry points" not in text and "web view" not in text


def test_a_wrong_path_is_named(pub):
    assert "inside the repository" in pub.publish("--path", "../spool", status=2).stderr
    assert 'has no "spoool"' in pub.publish("--path", "spoool", status=1).stderr
    assert not (pub.content / "show.json").exists()


def test_a_folder_of_a_work_tree_stands_for_its_repository(pub, mono):
    stray = mono.path / "untracked"
    stray.mkdir()
    assert "not a git repository" in pub.run("publish", stray, status=1).stderr
    done = pub.run("publish", mono.path / "net/tcp", "--no-audio", "--all")
    assert "--path net/tcp" in done.stderr
    assert len(pub.commits()) == 7
