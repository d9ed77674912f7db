"""One history in each pair of object and ref format, made and read with a current git."""

import os

import pytest
from formats import all_that_is_said, assert_same, check_deploys, init, make_history
from harness import TOOLS, Publication, git, write

PAIRS = [(objects, refs) for objects in ("sha1", "sha256") for refs in ("files", "reftable")]
GIT_3 = """[init]
defaultObjectFormat = sha256
defaultRefFormat = reftable
[safe]
bareRepository = explicit
[feature]
experimental = true
"""


@pytest.fixture(scope="module", autouse=True)
def current_git():
    if not (TOOLS / "git/bin/git").exists():
        pytest.skip("a current git is installed only where there is micromamba")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(TOOLS / "git/bin"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def usual(current_git, tmp_path_factory):
    """What is said of the history in the formats that libgit2 reads."""
    folder = tmp_path_factory.mktemp("usual")
    repo, shas = make_history(folder)
    return {
        "path": all_that_is_said(folder / "path", repo, shas),
        "url": all_that_is_said(folder / "url", repo.path.as_uri(), shas),
    }


@pytest.mark.parametrize(("objects", "refs"), PAIRS[1:])
def test_the_text_is_the_same_but_for_hashes(usual, tmp_path, objects, refs):
    repo, shas = make_history(tmp_path, objects, refs)
    assert repo.git("rev-parse", "--show-object-format", "--show-ref-format").split() == [
        objects,
        refs,
    ]
    assert_same(all_that_is_said(tmp_path / "path", repo, shas), usual["path"])
    repo.git("gc", "-q")
    assert_same(all_that_is_said(tmp_path / "url", repo.path.as_uri(), shas), usual["url"])


@pytest.mark.parametrize(("objects", "refs"), PAIRS)
def test_fetch_and_deploy_under_the_defaults_of_git_3(tmp_path, objects, refs):
    repo, shas = make_history(tmp_path, objects, refs)
    env = {"GIT_CONFIG_GLOBAL": str(write(tmp_path / "gitconfig", GIT_3))}
    pub = Publication(tmp_path / "news", repo.path.as_uri())
    check_deploys(pub, init(tmp_path / "pages.git", objects, refs, "--bare"), env)
    assert shas["fix"] in pub.commits()

    # A bare source, whose own remote gets the site.
    bare = init(tmp_path / "bare.git", objects, refs, "--bare")
    repo.git("push", "-q", bare, "main")
    git(bare, "remote", "add", "origin", repo.path)
    assert "Deployed" in Publication(tmp_path / "more", bare).publish("--deploy", env=env).stdout
    assert "index.html" in repo.git("ls-tree", "--name-only", "gh-pages")


@pytest.mark.parametrize(("objects", "refs"), PAIRS)
def test_a_publication_inside_a_work_tree_with_relative_paths(tmp_path, objects, refs):
    repo, shas = make_history(tmp_path, objects, refs)
    repo.git("worktree", "add", "-q", "--relative-paths", "--detach", "../side", shas["fix"])
    for folder, newest in ((tmp_path / "side", "fix"), (repo.path, "submodule")):
        pub = Publication(folder / "docs/news")
        pub.publish("--offline")
        assert max(pub.commits(), key=lambda sha: pub.commit(sha)[0]["day"]) == shas[newest]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_repository_below_a_trusted_folder(repo, pub, tmp_path):
    sha = repo.commit("Start")
    for path in (repo.path, repo.path / ".git"):
        os.chown(path, 4242, 4242)
    assert "belongs to another user" in pub.publish(status=1).stderr
    settings = write(tmp_path / "gitconfig", f"[safe]\ndirectory = {tmp_path}/*\n")
    pub.publish(env={"GIT_CONFIG_GLOBAL": str(settings)})
    assert pub.commits() == {sha}
