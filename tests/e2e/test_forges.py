"""Which forge a publication takes its remote for, and what it records of that."""

import json

import pytest
import yaml
from harness import Publication, Repo

HOME = "https://git.example.org/acme/queue"


def show(pub):
    return json.loads((pub.content / "show.json").read_text())


def page(pub, sha):
    return (pub.site / f"commit/{sha}.html").read_text()


def test_an_unknown_host_gets_no_link_until_its_kind_is_set(pub, repo):
    repo.git("remote", "add", "origin", "git@git.example.org:acme/queue.git")
    sha = repo.commit("Batch the syncs (#45)\n\nAsked for in #9.")
    assert "[forge] kind" in pub.publish().stderr
    assert "example.org" not in page(pub, sha) and "#45" in page(pub, sha)
    assert "[forge] kind" not in pub.publish().stderr

    pub.configure("[forge]\nkind = Forgejo\n")
    pub.publish()
    assert f'"{HOME}/pulls/45"' in page(pub, sha)
    assert (show(pub)["forge_kind"], show(pub)["format"]) == ("forgejo", 2)
    pub.configure("[forge]\nkind = sourcehut\n")
    assert "bitbucket or azure" in pub.publish(status=2).stderr


def test_the_kind_that_the_first_release_took_is_recorded_and_can_be_corrected(pub, repo):
    repo.git("remote", "add", "origin", HOME)
    sha = repo.commit("Batch the syncs (#45)")
    pub.configure("[forge]\nkind = github\n")
    pub.publish()
    (pub.path / "trunkcast.ini").unlink()
    pub.write(
        "content/show.json", json.dumps({k: v for k, v in show(pub).items() if k != "forge_kind"})
    )
    written = pub.commit_path(sha).read_text()

    later = repo.commit("Trim job names (#46)")
    pub.publish()
    assert (show(pub)["forge_kind"], show(pub)["format"]) == ("github", 1)
    assert f'"{HOME}/pull/46"' in page(pub, later)

    repo.commit(f"Drop the lock (#47)\n\nReviewed-on: {HOME}/pulls/47")
    pub.publish()
    assert show(pub)["forge_kind"] == "gitea" and pub.commit_path(sha).read_text() == written
    assert "/pull/" not in page(pub, sha) and page(pub, sha).count(f'"{HOME}/pulls/45"') == 2


def test_azure_by_ssh_has_its_own_links(pub, repo):
    repo.git("remote", "add", "origin", "git@ssh.dev.azure.com:v3/acme/birds/queue")
    repo.commit("Start the spool")
    repo.git("tag", "v1.0.0")
    sha = repo.commit("Merged PR 12: Batch the syncs\n\nIt was asked for in #9, long ago.")
    repo.git("tag", "v1.1.0")
    pub.publish()
    project = "https://dev.azure.com/acme/birds"
    for link in (f"_git/queue/commit/{sha}", "_git/queue/pullrequest/12", "_workitems/edit/9"):
        assert f'"{project}/{link}"' in page(pub, sha)
    release = (pub.site / "release/v1.1.0.html").read_text()
    assert "branchCompare?baseVersion=GTv1.0.0&amp;targetVersion=GTv1.1.0" in release


def init(tmp_path, origin, *args, **options):
    pub = Publication(Repo(tmp_path / "queue", origin=origin).path)
    return pub, pub.run("init", "--workflow", *args, **options)


def test_the_job_is_for_the_forge_that_runs_it(tmp_path):
    pub, done = init(tmp_path, "git@gitlab.com:acme/news.git", "https://github.com/acme/queue")
    pipeline = yaml.safe_load((pub.path / ".gitlab-ci.yml").read_text())
    assert pipeline["pages"]["artifacts"]["paths"] == ["public"] and "GITLAB_TOKEN" in done.stdout
    assert not (pub.path / ".github").exists()
    assert "there already" in pub.run("init", "--workflow").stderr
    assert "no --review" in pub.run("init", "--review", status=2).stderr

    theirs = pub.write(".gitlab-ci.yml", "test:\n  script: make\n")
    assert "include:" in pub.run("init", "--triage").stdout
    assert theirs.read_text() == "test:\n  script: make\n"
    assert "trunkcast-triage" in yaml.safe_load((pub.path / ".gitlab/trunkcast.yml").read_text())


@pytest.mark.parametrize("origin", ["https://codeberg.org/a/b", "git@bitbucket.org:a/b.git"])
def test_other_forges_are_pointed_to_cron(tmp_path, origin):
    pub, done = init(tmp_path, origin)
    assert "cron" in done.stderr
    assert sorted(path.name for path in pub.path.iterdir()) == [".git", "trunkcast.ini"]
