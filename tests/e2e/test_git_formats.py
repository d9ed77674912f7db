"""SHA-256, extensions and the user's git settings, with any git. Reftable needs a current one: see
tests/integration."""

import os

import pytest
from facts import days, facts, pull
from formats import all_that_is_said, assert_same, check_deploys, init, make_history
from harness import Publication, Repo, git, snapshot, write

ODD_SETTINGS = """[core]
hooksPath = {home}/hooks
attributesFile = {home}/attributes
autocrlf = true
[i18n]
commitEncoding = ISO-8859-1
logOutputEncoding = UTF-16
[grep]
patternType = fixed
[color]
ui = always
[trailer]
separators = "#"
[safe]
bareRepository = explicit
[includeIf "gitdir:{home}/work/"]
path = work.config
"""


@pytest.fixture
def long(tmp_path):
    return Repo(init(tmp_path / "long", "sha256", "files"))


def test_sha256_is_told_as_sha1_is(tmp_path):
    said = {}
    for objects in ("sha1", "sha256"):
        repo, shas = make_history(tmp_path / objects, objects)
        before = snapshot(repo.path)
        said[objects] = all_that_is_said(tmp_path / objects / "news", repo, shas)
        assert snapshot(repo.path) == before
    assert_same(said["sha256"], said["sha1"])


@pytest.mark.parametrize(("objects", "default"), [("sha1", "sha256"), ("sha256", "sha1")])
def test_the_users_settings_change_no_repository_of_ours(tmp_path, objects, default):
    repo = Repo(init(tmp_path / "source", objects, "files"))
    sha = repo.commit("Start")
    home = tmp_path / "home"
    write(home / ".gitconfig", ODD_SETTINGS.format(home=home))
    write(home / "attributes", "* text working-tree-encoding=UTF-16\n")
    refuse_ours = '#!/bin/sh\ncase "$GIT_DIR" in *.trunkcast*) exit 1;; esac\n'
    write(home / "hooks/reference-transaction", refuse_ours).chmod(0o755)
    env = {"HOME": str(home), "GIT_CONFIG_GLOBAL": str(home / ".gitconfig")}
    env |= {"GIT_DEFAULT_HASH": default, "GIT_LITERAL_PATHSPECS": "1"}
    pub = Publication(tmp_path / "news", repo.path.as_uri())
    check_deploys(pub, init(tmp_path / "pages.git", objects, "files", "--bare"), env)
    assert pub.commits() == {sha}


def test_harmless_extensions(repo, pub):
    sha = repo.commit("Start")
    with open(repo.path / ".git/config", "a") as config:
        config.write("[core]\nrepositoryformatversion = 1\n[extensions]\nrefStorage = files\n")
        for name in ("preciousObjects", "submodulePathConfig", "relativeWorktrees"):
            config.write(f"{name} = true\n")
        config.flush()
        pull(pub)
        assert list(days(pub)) == [sha]
        config.write("unheardOf = true\n")
    said = pull(pub, status=1)
    assert "needs a newer git" in said and "unheardof" in said


@pytest.mark.parametrize("option", ["--filter=blob:none", "--filter=tree:0", "--depth=1"])
def test_partial_sha256_clone_is_not_completed_behind_the_users_back(long, pub, tmp_path, option):
    long.commit("Start")
    sha = long.commit("Go on")
    long.git("config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--bare", option, long.path.as_uri(), "part.git")
    before = snapshot(tmp_path / "part.git")
    pub.repo = tmp_path / "part.git"
    pub.publish()
    assert pub.commit(sha)[0]["lacks"] == ["diff"]
    assert snapshot(pub.repo) == before
    pub.repo = long
    pub.publish()
    assert pub.commit(sha)[0]["added"] == 1


def test_sha256_objects_that_are_huge_absent_or_replaced(long, pub):
    empty = long.git("hash-object", "-t", "tree", "--stdin", input="")
    long.git("reset", "-q", long.git("commit-tree", "-m", "Start with nothing", empty))
    huge = long.commit("Add a film", {"a.bin": b"x" * (33 << 20), "b.c": "int b;\n"})
    long.git("replace", "--graft", huge)
    pub.repo = long
    pull(pub)
    assert len(days(pub)) == 2
    assert [file.added for file in facts(pub, huge).files.values()] == [-1, 1]
    for revision in ("nowhere", "HEAD:b.c", "HEAD\nHEAD", "main@{upstream}", "f" * 64):
        assert "is no commit" in pub.run("explain", revision, status=2).stderr


def test_a_checksum_is_not_linked_as_a_commit(repo, pub):
    repo.git("remote", "add", "origin", "https://github.com/lark/larkspool.git")
    checksum = "ab12" * 16
    sha = repo.commit(
        f"Pin the archive\n\nThe archive that we download now has the sum {checksum}."
    )
    pub.publish("--offline")
    assert checksum in pub.commit(sha)[1] and f"/commit/{checksum}" not in pub.commit(sha)[1]


def test_sha256_clone_publishes_what_was_pushed_and_drops_what_was_not_kept(long, pub, tmp_path):
    kept, lost = long.commit("Start"), long.commit("Slip")
    git(tmp_path, "clone", "-q", long.path, "clone")
    clone = pub.repo = Repo(tmp_path / "clone")
    clone.commit("Local work")
    assert "left out: 1" in pub.publish().stderr
    assert pub.commits() == {kept, lost}
    long.git("reset", "-q", "--hard", kept)
    long.commit("Mend")
    clone.git("fetch", "-q")
    pub.publish()
    assert pub.commit(lost)[0]["dropped"]


def test_a_job_in_a_sha256_repository_deploys_a_page_that_changed(long, tmp_path):
    remote = init(tmp_path / "pages.git", "sha256", "files", "--bare")
    long.git("remote", "add", "origin", remote)
    pub = Publication(long.path)
    long.commit("Start", {".gitignore": "/site\n/.trunkcast\n"})
    pub.publish()
    for words in ("First words.\n", "Better words.\n"):
        long.commit("Describe the spool", {"content/about.md": words})
        assert "Deployed" in pub.publish("--deploy").stdout
        (pub.content / "deployed.json").unlink()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_sha256_repository_of_another_user(long, pub):
    long.commit("Start")
    for path in (long.path, long.path / ".git"):
        os.chown(path, 4242, 4242)
    pub.repo = long
    assert "trust_owner" in pull(pub, status=1, env={"SUDO_UID": "0"})
    pub.configure("[source]\ntrust_owner = true\n")
    pull(pub)
