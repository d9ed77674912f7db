"""Kills, damage and neighbours: the record survives, and the next run finishes the job."""

import fcntl
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest
from faults import Interrupter, busy_history, start
from harness import TRUNKCAST, Publication, read_page, snapshot, write


@pytest.fixture
def published(repo, pub):
    for day in (2, 3):
        repo.commit(f"Add part {day} of the queue", when=f"2026-03-0{day}")
    pub.publish()
    return pub


@pytest.mark.parametrize(("number", "times"), [(signal.SIGKILL, 4), (signal.SIGINT, 2)])
def test_an_interrupted_run_is_completed(tmp_path, number, times):
    interrupter = Interrupter(tmp_path)
    assert sum(interrupter.try_once(seed, number) for seed in range(times)) > 0


def test_two_runs_at_once(repo, pub, tmp_path):
    busy_history(repo, range(2, 5))
    runs = [start(pub, "--no-audio") for _ in range(2)]
    outcomes = [(run.communicate()[1], run.returncode) for run in runs]
    assert all(status == 0 or "another trunkcast" in said for said, status in outcomes)
    clean = Publication(tmp_path / "clean", repo)
    clean.publish()
    assert pub.snapshot() == clean.snapshot()


def test_a_held_lock_is_named(published):
    folder = os.open(published.path, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another trunkcast" in published.publish(status=1).stderr
    os.close(folder)


def test_a_write_that_is_cut_short_leaves_the_old_file(repo, published):
    before = snapshot(published.site)
    published.configure("[site]\ntitle = Renamed\n")
    done = subprocess.run(
        [TRUNKCAST, "render"],
        cwd=published.path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1 and "File too large" in done.stderr
    assert snapshot(published.site)["index.html"] == before["index.html"]


@pytest.mark.parametrize("damage", ["noise", "cut", "foreign"])
def test_a_damaged_cache_is_rebuilt(published, damage):
    before = published.snapshot()
    chance = random.Random(1)
    for name in snapshot(published.cache):
        path = published.cache / name
        data = path.read_bytes()
        write(path, data[: len(data) // 2] if damage == "cut" else chance.randbytes(len(data)))
    if damage == "foreign":
        (published.cache / "facts.sqlite").unlink()
        with sqlite3.connect(published.cache / "facts.sqlite") as database:
            database.execute("create table commits (flavour)")
    published.publish()
    assert published.snapshot() == before


@pytest.mark.parametrize("name", ["show.json", "areas.json", "episodes/2026-03-02.md"])
def test_a_newer_format_is_refused_untouched(repo, published, name):
    path = published.content / name
    write(path, path.read_text().replace('"format": 1', '"format": 99'))
    repo.commit("Add more", when="2026-03-04")
    before = published.snapshot()
    done = published.publish(status=None)
    assert done.returncode in (1, 2) and name in done.stderr and "newer" in done.stderr
    assert published.snapshot() == before


def test_conflict_markers_are_named_unless_a_commit_quotes_them(repo, published):
    markers = "<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n"
    repo.commit(f"Show a conflict\n\n{markers}", when="2026-03-04")
    published.publish()
    shutil.rmtree(published.cache)
    published.publish()
    path = published.content / "episodes/2026-03-02.md"
    line = path.read_text().count("\n") + 1
    write(path, path.read_text() + markers)
    before = published.snapshot()
    assert f"2026-03-02.md:{line}: it holds merge conflict" in published.publish(status=1).stderr
    assert published.snapshot() == before


def test_a_bom_crlf_and_key_order_are_no_edit(published):
    site = snapshot(published.site)
    for path in published.content.rglob("*.*"):
        front, body = read_page(path)
        text = json.dumps(dict(reversed(front.items())), indent=4) + "\n\n" + body
        write(path, "\ufeff" + text.replace("\n", "\r\n"))
    content = snapshot(published.content)
    published.publish()
    assert (snapshot(published.site), snapshot(published.content)) == (site, content)
    assert "edited" not in published.publish("--rewrite").stderr


@pytest.mark.parametrize("name", ["site/commit", "site/index.html", "content/episodes"])
def test_a_symbolic_link_is_never_followed(repo, published, tmp_path, name):
    outside = tmp_path / "outside"
    outside.mkdir()
    link = published.path / name
    link.rename(outside / "moved")
    link.symlink_to(outside / "moved")
    before = snapshot(outside)
    repo.commit("Add more", when="2026-03-04")
    done = published.publish(status=None)
    assert snapshot(outside) == before
    assert not link.is_symlink() if done.returncode == 0 else "symbolic link" in done.stderr
