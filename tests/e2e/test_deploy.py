"""`trunkcast deploy`, against real bare remotes."""

import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
from fake_github import FakeGitHub, Reply
from harness import ROOT, Publication, Repo, git, snapshot, write
from links import broken_links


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


def second_clone(remote, tmp_path, record=None):
    git(tmp_path, "clone", "-q", remote, "second")
    second = Publication(tmp_path / "second")
    if record:
        shutil.copytree(record, second.content)
    return second


@pytest.mark.parametrize("newer", ["a redaction", "a page", "a correction", "a day"])
def test_a_record_that_is_behind_is_refused(repo, pub, remote, tmp_path, newer):
    pub.run("deploy")
    second = second_clone(remote, tmp_path, pub.content if newer != "a redaction" else None)
    if newer == "a redaction":
        pub.run("redact", "--text", input="the queue")
    elif newer == "a page":
        change_site(pub)
    elif newer == "a correction":
        pub.edit(pub.commit_path(repo.head()), title="Ours")
    else:
        repo.commit("Add a lane", {"lane.c": "int lane;\n"}, when="2026-03-04")
        repo.git("push", "-q", "origin", "main")
    pub.publish("--deploy")
    live = git(remote, "rev-parse", "gh-pages")
    assert "git pull" in second.publish("--deploy", status=1).stderr
    assert git(remote, "rev-parse", "gh-pages") == live

    # With the record it needs no second publish: the stale site is rendered again.
    shutil.rmtree(second.content)
    shutil.copytree(pub.content, second.content)
    assert "Nothing to deploy" in second.run("deploy").stdout


def test_a_record_may_take_back_its_own_page(repo, pub, remote, tmp_path):
    change_site(pub)
    repo.git("add", "-f", "content/about.md")
    repo.git("commit", "-qm", "Say what this is")
    pub.write("content/faq.md", "Questions.\n")
    pub.publish("--deploy")
    shutil.rmtree(pub.cache)
    (pub.content / "faq.md").unlink()
    pub.publish("--deploy")
    assert "faq.html" not in files(remote)

    (pub.content / "deployed.json").unlink()  # as in a job that commits nothing
    (pub.content / "about.md").unlink()
    pub.publish("--deploy")
    assert "about.html" not in files(remote)

    pub.run("redact", "--text", input="the queue")
    pub.run("deploy")
    (pub.content / "redactions.json").unlink()
    assert "a redaction" in pub.run("deploy", status=1).stderr
    assert "Deployed" in pub.run("deploy", "--replace").stdout


def enclosures(feed):
    return re.findall(r'<enclosure url="https://example.org/(.*?)\?', feed)


@pytest.mark.parametrize("apart", [[], ["--audio-apart"]])
def test_live_audio_stays_until_it_may_not_be_told(repo, pub, remote, apart):
    mp3 = "audio/2026-03-02.mp3"
    holder = "refs/trunkcast/audio/gh-pages" if apart else "gh-pages"
    pub.publish("--base-url", "https://example.org/", audio=True)
    pub.run("deploy", *apart)
    assert mp3 in files(remote, holder) and (mp3 in files(remote)) == (not apart)

    (pub.site / mp3).write_bytes((pub.site / mp3).read_bytes()[:999])
    assert "Nothing to deploy" in pub.run("deploy", *apart).stdout
    for folder in (pub.site, pub.cache):
        shutil.rmtree(folder)
    change_site(pub)
    pub.publish("--base-url", "https://example.org/")
    pub.run("deploy", *apart)
    assert enclosures(git(remote, "show", "gh-pages:podcast.xml")) == [mp3]
    assert mp3 in files(remote, holder) and "about.html" in files(remote)

    pub.edit(pub.content / "episodes/2026-03-02.md", hidden=True)
    pub.run("deploy", *apart)
    assert ".mp3" not in git(remote, "rev-list", "--objects", "--all")


def test_a_command_gets_no_dead_or_local_enclosure(pub, tmp_path):
    pub.configure(f'[deploy]\ncommand = cp -rT "$TRUNKCAST_SITE" {tmp_path}/host\n')
    assert "base_url" in pub.publish("--deploy", audio=True, status=2).stderr
    assert not (tmp_path / "host").exists()
    pub.publish("--base-url", "https://example.org/")
    assert enclosures((pub.site / "podcast.xml").read_text())
    (pub.site / "audio/2026-03-02.mp3").unlink()
    pub.run("deploy")
    feed = (tmp_path / "host/podcast.xml").read_text()
    assert "https://example.org/" in feed and "<enclosure" not in feed

    # What it was once given with audio, it is never given without.
    pub.publish("--base-url", "https://example.org/", "--deploy", audio=True)
    for folder in (pub.site, pub.cache, tmp_path / "host"):
        shutil.rmtree(folder)
    pub.publish("--base-url", "https://example.org/", "--deploy")
    (mp3,) = enclosures((tmp_path / "host/podcast.xml").read_text())
    assert (tmp_path / "host" / mp3).exists()


def test_a_stray_file_and_a_draft_page_stay_home(pub, remote, tmp_path):
    pub.write("site/.env", "KEY=marmalade\n")
    pub.write("site/audio/notes.txt", "marmalade\n")
    pub.write("content/plans.md", '{"draft": true, "title": "marmalade"}\n\nmarmalade\n')
    assert "templates/static" in pub.publish("--deploy").stderr
    assert "marmalade" not in git(remote, "show", "gh-pages")
    pub.configure(f'[deploy]\ncommand = cp -r "$TRUNKCAST_SITE" {tmp_path}/host\n')
    pub.run("deploy")
    assert set(snapshot(tmp_path / "host")) == files(remote)
    assert (pub.site / ".env").exists()


def test_a_folder_shares_the_branch_with_another_site(pub, remote, tmp_path):
    someone_commits(remote, tmp_path, {"index.html": "Theirs"})
    assert "[deploy] folder" in pub.run("deploy", status=1).stderr
    pub.configure("[deploy]\nfolder = news\n")
    change_site(pub)
    pub.publish("--deploy")
    theirs = someone_commits(remote, tmp_path / "later", {"guide.html": "Theirs"})
    (pub.content / "about.md").unlink()
    pub.publish("--deploy")
    ours = {f"news/{name}" for name in snapshot(pub.site)}
    assert files(remote) == {"index.html", "guide.html"} | ours
    assert git(remote, "rev-parse", "gh-pages^") == theirs
    pub.configure("[deploy]\nfolder = blog\n")
    assert "/news/" in pub.run("deploy", status=1).stderr


@pytest.mark.parametrize(
    ("repository", "pages", "setting", "goes"),
    [
        ({"private": False}, {"public": True}, "", True),
        ({"private": True}, {"public": True}, "", False),
        ({"private": True}, Reply(404), "", False),
        (Reply(404), Reply(404), "", False),
        (Reply(403), Reply(403), "", False),
        ({"private": True}, {"public": False}, "", True),
        ({"private": True}, {"public": True}, "public = true", True),
        ({"private": True}, {"public": True}, "command = true", True),
    ],
)
def test_a_private_repository_goes_to_no_public_site(pub, remote, repository, pages, setting, goes):
    with FakeGitHub() as github:
        github.route("GET", "", lambda _: repository)
        github.route("GET", "pages", lambda _: pages)
        pub.configure(f"{github.config()}[deploy]\n{setting}\n")
        said = pub.run("deploy", status=int(not goes), env=github.env()).stderr
    assert goes or ("public = true" in said and not git(remote, "branch", "--list", "gh-pages"))


def test_old_commit_pages_can_leave_the_site_and_stay_in_the_record(repo, pub, remote):
    newest = repo.commit("Add a lane", {"lane.c": "int lane;\n"}, when="2026-03-04")
    repo.git("tag", "v1.0.0")
    repo.git("push", "-q", "origin", "main", "v1.0.0")
    pub.publish("--deploy")
    whole = pub.snapshot()
    pub.configure("[site]\nkeep = 1\n")
    pub.publish("--deploy")
    assert [name for name in files(remote) if "commit/" in name] == [f"commit/{newest}.html"]
    assert len(pub.commits()) == 2 and "episode/2026-03-02.html" in files(remote)
    assert broken_links(pub.site, "http://localhost:8000/") == []
    pub.configure("")
    pub.publish()
    assert pub.snapshot() == whole
