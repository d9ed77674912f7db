"""The faults that take long, or need a file system of their own."""

import shlex
import signal
import subprocess

import pytest
from faults import Interrupter, busy_history, sections
from harness import TRUNKCAST, Publication, Repo
from links import broken_links


def test_200_kills(tmp_path):
    interrupter = Interrupter(tmp_path, several=True)
    landed = seed = 0
    while landed < 200:
        landed += interrupter.try_once(seed, signal.SIGKILL)
        seed += 1
        assert seed < 600, "the runs end before the kills reach them"


@pytest.mark.parametrize("count", [1, 2], ids=["one", "several"])
@pytest.mark.parametrize("free_kib", [0, 8, 24, 60, 130, 260, 400, 520])
def test_a_full_disk(tmp_path, free_kib, count):
    private = ["unshare", "--map-root-user", "--mount"]
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=16m none {disk}"
    if subprocess.run([*private, "sh", "-c", mount], capture_output=True, check=False).returncode:
        pytest.skip("this machine does not let a test mount a small file system")
    repos = [Repo(tmp_path / name) for name in ("larkspool", "wrenspool")[:count]]
    pub = Publication(tmp_path / "publication")
    pub.configure(sections(*repos) if count > 1 else f"[source]\nrepo = {repos[0]}\n")
    for repo in repos:
        busy_history(repo, (2,))
    pub.publish(audio=True)
    for number, repo in enumerate(repos):
        busy_history(repo, (3, 4 + number))
    after = Publication(tmp_path / "after")
    script = f"""{mount} && cp -a {pub.path} {disk}/p && cd {disk} || exit 9
        head -c {free_kib}K /dev/zero > spare; cat /dev/zero > filler 2> /dev/null; rm spare
        {shlex.quote(TRUNKCAST)} publish -C p; status=$?
        cp -a p/. {after.path} && exit $status"""
    done = subprocess.run(
        [*private, "sh", "-c", script],
        env=pub.environment(),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert "No space left" in done.stderr or "disk is full" in done.stderr, done.stderr
    assert broken_links(after.site, finished=False) == []
    after.publish(audio=True)
    pub.publish(audio=True)
    assert after.snapshot() == pub.snapshot()
