"""`trunkcast deploy`, against real bare remotes."""

import subprocess
import sys
import urllib.request

import pytest
from harness import ROOT, Publication, Repo, git, snapshot, write


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "-q", "--bare", "-b", "main", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def pub(repo, remote):
    """Published from inside the repository, as most are."""
    repo.git("remote", "add", "origin", remote)
    repo.commit("Add the queue", {"queue.c": "int queue;\n", ".gitignore": "/site\n/content\n"})
    repo.git("push", "-q", "origin", "main")
    publication = Publication(repo.path)
    publication.publish()
    return publication


def files(remote, branch="gh-pages"):
    return set(git(remote, "ls-tree", "-r", "--name-only", branch).splitlines())


def someone_commits(remote, tmp_path, changes, amend=False):
    clone = Repo(tmp_path / "theirs", origin=remote)
    if git(remote, "branch", "--list", "gh-pages"):
        clone.git("pull", "-q", "origin", "gh-pages")
    if amend:
        for name, text in changes.items():
            write(clone.path / name, text)
        clone.git("commit", "-qa", "--amend", "--no-edit")
    else:
        clone.commit("Their work", changes, author="Bram Osk")
    clone.git("push", "-qf", "origin", "HEAD:refs/heads/gh-pages")
    return clone.head()


def change_site(pub):
    pub.write("content/about.md", "About the spool.\n")


def test_it_pushes_the_site_and_leaves_the_repository_alone(repo, pub, remote):
    write(repo.path / "staged.c", "int staged;\n")
    repo.git("add", "staged.c")
    before = snapshot(repo.path / ".git")
    pub.publish()
    assert git(remote, "branch", "--list", "gh-pages") == ""
    assert "Deployed to gh-pages" in pub.publish("--deploy").stdout
    assert files(remote) == set(snapshot(pub.site)) | {".nojekyll"}
    assert snapshot(repo.path / ".git") == before


def test_it_replaces_its_own_commit_and_only_when_something_changed(pub, remote):
    pub.run("deploy")
    first = git(remote, "rev-parse", "gh-pages")
    assert "Nothing to deploy" in pub.run("deploy").stdout
    change_site(pub)
    pub.publish()
    assert "would be pushed" in pub.run("deploy", "--dry-run").stdout
    assert git(remote, "rev-parse", "gh-pages") == first
    pub.run("deploy")
    assert "about.html" in files(remote)
    assert git(remote, "rev-list", "--count", "gh-pages") == "1"


def test_a_cname_and_its_commit_are_kept(pub, remote, tmp_path):
    pub.run("deploy")
    theirs = someone_commits(remote, tmp_path, {"CNAME": "news.example.org\n"})
    for page in ("one", "two"):
        pub.write(f"content/{page}.md", "Text.\n")
        pub.publish("--deploy")
        assert git(remote, "rev-parse", "gh-pages^") == theirs
        assert git(remote, "show", "gh-pages:CNAME") == "news.example.org"


@pytest.mark.parametrize("how", ["alone", "on top", "amended"])
def test_someone_elses_work_is_left_alone(pub, remote, tmp_path, how):
    if how != "alone":
        pub.run("deploy")
    theirs = someone_commits(remote, tmp_path, {"index.html": "Theirs"}, amend=how == "amended")
    assert "someone else's work" in pub.run("deploy", status=1).stderr
    assert git(remote, "rev-parse", "gh-pages") == theirs


def test_a_push_that_lands_first_wins(pub, remote, tmp_path):
    pub.run("deploy")
    change_site(pub)
    pub.publish()
    racing = f'git --git-dir={remote} update-ref refs/heads/gh-pages main; git receive-pack "$@"'
    script = write(tmp_path / "bin/git-receive-pack", f"#!/bin/sh\nunset GIT_WORK_TREE\n{racing}\n")
    script.chmod(0o755)
    ssh = write(tmp_path / "ssh", f'#!/bin/sh\nPATH={script.parent}:$PATH\neval "$2"\n')
    ssh.chmod(0o755)
    pub.configure(f"[deploy]\nremote = localhost:{remote}\n")
    env = {"GIT_SSH": str(ssh), "GIT_SSH_VARIANT": "simple"}
    assert "rejected" in pub.run("deploy", status=1, env=env).stderr
    assert git(remote, "rev-parse", "gh-pages") == git(remote, "rev-parse", "main")


def test_a_site_with_files_missing_is_not_deployed(pub, remote):
    (pub.site / "feed.xml").unlink()
    assert "lacks feed.xml" in pub.run("deploy", status=1).stderr
    assert git(remote, "branch", "--list", "gh-pages") == ""


def test_a_rejected_push_names_the_cause(pub, remote):
    write(remote / "hooks/pre-receive", "#!/bin/sh\necho branch is frozen\nexit 1\n").chmod(0o755)
    assert "branch is frozen" in pub.run("deploy", status=1).stderr


@pytest.mark.parametrize(
    ("settings", "status", "cause"),
    [
        ("branch = main", 2, "the trunk itself"),
        ("branch = refs/heads/main", 2, "the trunk itself"),
        ("branch = a b", 2, "no name for a branch"),
        ("remote = upstream", 2, 'no remote "upstream"'),
        ("remote = file:///nowhere/at/all.git", 1, "cannot reach"),
        ("command = echo no space left >&2; exit 3", 1, "status 3: no space left"),
        ("command = true\nbranch = pages", 2, "keep one"),
    ],
)
def test_bad_settings(pub, remote, settings, status, cause):
    before = snapshot(remote)
    pub.configure(f"[deploy]\n{settings}\n")
    assert cause in pub.run("deploy", status=status).stderr
    assert snapshot(remote) == before


def test_a_command_finds_the_folder_in_the_environment(repo, tmp_path):
    repo.commit("Add the queue")
    pub = Publication(tmp_path / "a $(b) 'c'", repo)
    pub.configure('[deploy]\ncommand = cp -r "$TRUNKCAST_SITE" ../host\n')
    pub.publish("--deploy")
    assert snapshot(tmp_path / "host") == snapshot(pub.site)


def test_the_preview_serves_byte_ranges(pub):
    command = [sys.executable, ROOT / "scripts/serve.py", pub.site, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout.readline().split("localhost:")[1].split("/")[0]
            whole = (pub.site / "index.html").read_bytes()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for wanted, part in (("5-9", whole[5:10]), ("100-", whole[100:]), ("-7", whole[-7:])):
                url = f"http://127.0.0.1:{port}/index.html"
                request = urllib.request.Request(url, headers={"Range": f"bytes={wanted}"})
                with opener.open(request) as reply:
                    assert (reply.status, reply.read()) == (206, part)
        finally:
            server.terminate()


def test_a_forgotten_address_does_not_replace_the_public_one(pub, remote):
    pub.publish("--base-url", "https://example.org/news/")
    pub.run("deploy")
    live = git(remote, "rev-parse", "gh-pages")
    assert "base_url" in pub.publish("--deploy", status=2).stderr
    assert git(remote, "rev-parse", "gh-pages") == live
