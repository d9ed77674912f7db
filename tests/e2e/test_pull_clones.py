"""The kinds of repository that pull meets, and how it knows a publication's own."""

import os
import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from facts import days, facts, files_holding, import_commits, pull, query, show
from formats import init
from harness import NOW, Publication, Repo, git, moment, snapshot


def clone(repo, name, *options):
    target = repo.path.parent / name
    repo.git("config", "uploadpack.allowFilter", "true")
    git(repo.path.parent, "clone", "-q", *options, repo.path.as_uri(), target)
    return target


def dropped(pub):
    return {row.sha for row in query(pub, "SELECT sha FROM dropped")}


def test_what_is_no_repository_is_named(repo, pub, tmp_path):
    assert "has no commits yet" in pull(pub, status=1)
    assert "has no commits" in pull(pub, repo=repo.path.as_uri(), status=1)
    assert "no such folder" in pull(pub, repo=tmp_path / "absent", status=1)
    assert "cannot fetch" in pull(pub, repo=(tmp_path / "absent").as_uri(), status=1)
    repo.commit("Start")
    assert "is not a git repository" in pull(pub, repo=pub.path, status=1)
    assert 'no branch "trunk" (it has main)' in pull(pub, "--branch", "trunk", status=2)
    assert 'no branch "trunk"' in pull(pub, "--branch", "trunk", repo=repo.path.as_uri(), status=2)
    assert "--offline" in pull(pub, "--offline", repo=repo.path.as_uri(), status=1)
    git(tmp_path, "init", "-q", "--object-format=sha256", "long")
    assert "has no commits yet" in pull(pub, repo=tmp_path / "long", status=1)
    assert not pub.content.exists() and not pub.site.exists() and not any(pub.cache.glob("clones"))


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_repository_of_another_user(repo, pub):
    repo.commit("Start")
    for path in (repo.path, repo.path / ".git"):
        os.chown(path, 4242, 4242)
    assert "safe.directory" in pull(pub, status=1, env={"HOME": str(pub.path), "SUDO_UID": "0"})
    settings = pub.write("gitconfig", "[safe]\ndirectory = *\n")
    pull(pub, env={"GIT_CONFIG_GLOBAL": str(settings)})
    pub.configure("[source]\ntrust_owner = true\n")
    pull(pub)
    assert len(days(pub)) == 1


def test_bare_repository_without_config(repo, pub):
    sha = repo.commit("Start", {".mailmap": "Ada Q. Mapped <ada.quill@example.org>\n"})
    bare = clone(repo, "harbour/repo", "--bare")
    (bare / "config").unlink()
    before = snapshot(bare)
    pull(pub, repo=bare)
    assert (show(pub)["name"], show(pub)["forge"]) == ("harbour", None)
    assert facts(pub, sha).authors == ["Ada Q. Mapped"]
    assert snapshot(bare) == before


def test_trunk_is_found_from_a_topic_branch_and_a_detached_head(repo, pub, tmp_path):
    shas = [repo.commit("Start"), repo.commit("Next")]
    copy = Repo(clone(repo, "copy"))
    copy.git("checkout", "-qb", "topic")
    copy.commit("Unmerged", {"a": "1\n"})
    pull(pub, repo=copy)
    assert (list(days(pub)), show(pub)["branch"]) == (shas, "main")
    copy.git("checkout", "-q", "--detach", shas[0])
    detached = Publication(tmp_path / "detached", copy)
    pull(detached)
    assert list(days(detached)) == shas[:1] and show(detached)["id"] == show(pub)["id"]


def test_shallow_clone_is_published_and_completed(repo, pub):
    shas = [repo.commit("Work", {f"{n}.c": "1\n"}, author=f"Person {n}") for n in range(4)]
    shallow = clone(repo, "shallow", "--depth=2")
    assert "fetch-depth: 0" in pull(pub, repo=shallow)
    assert list(days(pub)) == shas[2:]
    edge, whole = facts(pub, shas[2]), facts(pub, shas[3])
    assert (edge.lacks_diff, edge.file_count, edge.parent) == (1, -1, shas[1])
    assert (whole.lacks_diff, list(whole.files), whole.newcomers) == (0, ["3.c"], [])
    pub.repo = shallow
    pub.publish()
    git(shallow, "fetch", "-q", "--unshallow")
    assert "shallow" not in pull(pub)
    assert list(days(pub)) == shas and list(facts(pub, shas[2]).files) == ["2.c"]
    assert facts(pub, shas[3]).newcomers == ["Person 3"]


def test_old_trunk_behind_a_shallow_edge_is_not_a_branch(repo, pub):
    for _ in range(3):
        repo.commit("Old trunk", author="Old Hand")
    repo.git("checkout", "-qb", "topic")
    repo.commit("Topic", {"t": "1\n"}, author="Bram Osk")
    repo.git("checkout", "-q", "main")
    for _ in range(5):
        repo.commit("Trunk")
    merge = repo.merge("Merge topic", "topic")
    pull(pub, repo=clone(repo, "shallow", "--depth=4"))
    assert (facts(pub, merge).authors, facts(pub, merge).lacks_diff) == (["Bram Osk"], 1)


@pytest.mark.parametrize(("kind", "paths"), [("blob:none", ["a.c"]), ("tree:0", [])])
def test_partial_clone(repo, pub, kind, paths):
    sha = repo.commit("Start", {"a.c": "1\n"})
    assert "--filter" in pull(pub, repo=clone(repo, "partial", "--bare", f"--filter={kind}"))
    told = facts(pub, sha)
    assert (told.message, list(told.files), told.added, told.lacks_diff) == ("Start", paths, -1, 1)


def test_url_is_fetched_only_as_deep_as_needed(repo, pub):
    times = [moment("2026-03-19") - timedelta(hours=n) for n in reversed(range(4500))]
    shas = import_commits(repo, [("Work", when, {}) for when in times])
    repo.git("tag", "nightly", shas[-5])
    repo.git("branch", "other", shas[-9])
    pub.repo = repo.path.as_uri()
    assert "shallow" not in pull(pub, "--since", "2026-03-18")
    (copy,) = pub.cache.glob("clones/*")
    assert git(copy, "rev-list", "--count", "--all") == "1001"
    assert git(copy, "for-each-ref", "--format=%(refname:short)").split() == ["main", "nightly"]
    assert len(query(pub, "SELECT * FROM sample")) == 1000

    pull(pub, "--since", "2026-01-15")
    assert list(days(pub)) == [
        sha for sha, when in zip(shas, times, strict=True) if when >= moment("2026-01-15T00:00")
    ]
    assert git(copy, "rev-list", "--count", "--all") == "2002"
    (new,) = import_commits(repo, [("News", moment(NOW), {})])
    pull(pub, "--offline")
    assert new not in days(pub)
    pull(pub, "--all")
    assert list(days(pub)) == [*shas, new]


def test_url_credentials_are_neither_kept_nor_shown(repo, pub, tmp_path):
    repo.commit("Start")
    url = "https://ada:hunter2@forge.example/acme/queue.git"
    env = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_VALUE_0": url}
    said = pull(
        pub, repo=url, env=env | {"GIT_CONFIG_KEY_0": f"url.{repo.path.as_uri()}.insteadOf"}
    )
    assert (show(pub)["forge"], show(pub)["name"]) == ("https://forge.example/acme/queue", "queue")
    env["GIT_CONFIG_KEY_0"] = f"url.{(tmp_path / 'absent').as_uri()}.insteadOf"
    said += pull(pub, repo=url, env=env, status=1)
    assert "hunter2" not in said and files_holding(pub.path, "hunter2") == []


@pytest.mark.parametrize("objects", ["sha1", "sha256"])
def test_url_of_plain_files_whose_head_leads_nowhere_in_any_language(pub, tmp_path, objects):
    repo = Repo(init(tmp_path / objects, objects, "files"))
    sha = repo.commit("Start")
    bare = clone(repo, "served.git", "--bare")
    git(bare, "symbolic-ref", "HEAD", "refs/heads/unborn")
    git(bare, "update-server-info")
    handler = partial(SimpleHTTPRequestHandler, directory=bare.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/served.git"
        pull(pub, repo=url, env={"no_proxy": "127.0.0.1", "LANGUAGE": "de", "LC_ALL": "C.UTF-8"})
        server.shutdown()
    assert list(days(pub)) == [sha]


def test_clone_left_by_a_killed_run_is_fetched_again(repo, pub):
    repo.commit("Start")
    pull(pub, repo=repo.path.as_uri())
    (copy,) = pub.cache.glob("clones/*")
    for name in ("trunkcast-busy", "refs/heads/main.lock"):
        (copy / name).touch()
    new = repo.commit("Next")
    pull(pub, repo=repo.path.as_uri())
    assert new in days(pub)


@pytest.mark.parametrize("by_url", [False, True])
def test_renamed_branch_is_the_same_publication(repo, pub, by_url):
    repo.commit("Start")
    pub.repo = repo.path.as_uri() if by_url else repo
    pub.publish()
    before = show(pub)
    repo.git("branch", "-m", "trunk")
    pull(pub)
    assert show(pub) == before | {"branch": "trunk"}


def test_moved_remote_is_the_same_publication(repo, pub):
    repo.commit("Start")
    repo.git("remote", "add", "origin", "https://forge.example/acme/queue.git")
    pub.publish()
    before = show(pub)
    repo.git("remote", "set-url", "origin", "git@forge.example:acme/queue.git")
    pull(pub)
    assert show(pub) == before
    repo.git("remote", "set-url", "origin", "ssh://git@code.example/new/spool")
    pull(pub)
    moved = {"forge": "https://code.example/new/spool", "former_forges": [before["forge"]]}
    assert show(pub) == before | moved | {"name": "spool", "former_forge_kinds": ["unknown"]}


def test_another_repository_or_branch_is_refused(repo, pub, tmp_path):
    repo.git("branch", "stable", repo.commit("Start"))
    repo.commit("Next")
    pub.publish()
    before = pub.snapshot()
    other = Repo(tmp_path / "other")
    other.commit("Unrelated")
    for place in (other, other.path.as_uri()):
        assert "is another repository" in pull(pub, repo=place, status=2)
    repo.git("checkout", "-q", "stable")
    repo.commit("Backport")
    assert "publication of branch main" in pull(pub, "--branch", "stable", status=2)
    assert pub.snapshot() == before
    pull(pub)
    assert len(days(pub)) == 2


@pytest.mark.parametrize("by_url", [False, True])
def test_force_push_drops_commits(repo, pub, by_url):
    kept, *gone = (repo.commit(f"Add part {n}") for n in range(3))
    pub.repo = repo.path.as_uri() if by_url else repo
    pub.publish()
    repo.git("reset", "-q", "--hard", kept)
    pull(pub)
    assert dropped(pub) == set(gone)
    new = repo.commit("Add it properly")
    assert "force-push" in pub.publish().stderr
    assert dropped(pub) == set(gone) and list(days(pub)) == [kept, new]
    assert "force-push" not in pull(pub)


def test_clone_that_is_behind_or_shallow_drops_nothing(repo, pub):
    repo.commit("Start")
    behind = clone(repo, "behind")
    repo.commit("Add one")
    repo.commit("Add two")
    pub.publish()
    assert "is behind the publication" in pull(pub, repo=behind)
    assert dropped(pub) == set()
    repo.commit("Add three")
    pull(pub, repo=clone(repo, "shallow", "--depth=1"))
    assert dropped(pub) == set()


def test_trunk_that_a_shallow_clone_skips_is_not_dropped(repo, pub):
    repo.git("branch", "topic", repo.commit("Start", when="2026-03-02"))
    for _ in range(4):
        repo.commit("Trunk", when="2026-03-02")
    repo.git("checkout", "-q", "topic")
    repo.commit("Topic", {"t": "1\n"})
    repo.git("checkout", "-q", "main")
    repo.merge("Merge topic", "topic")
    pub.publish()
    pull(pub, repo=clone(repo, "shallow", "--depth=3"))
    assert dropped(pub) == set()
