"""A render of two repositories that strace kills at each rename and at each deletion in turn."""

import itertools
import shutil
import signal
import subprocess

import pytest
from harness import TRUNKCAST, Publication, snapshot, write
from links import broken_links
from record import Record


def state(pub):
    """The bytes of the site, and its folders too."""
    return snapshot(pub.site), {path.relative_to(pub.site) for path in pub.site.rglob("*")}


@pytest.mark.parametrize("call", ["renameat", "unlinkat"])
def test_links_hold_and_the_next_run_completes_the_site(tmp_path, call):
    record = Record(tmp_path / "start")
    record.show(format=2, repositories={"lark": {"first": True}, "wren": {"name": "wren"}})
    kept, gone = record.add_commit(), record.add_commit(area="old", authors=["Bram Osk"])
    record.add_episode("2026-03-03", [kept, gone])
    record.render()
    # The second repository's first page has the hash of one of the first's.
    copy = record.content / "repos/wren" / record.commit_path(kept).relative_to(record.content)
    write(copy, record.commit_path(kept).read_bytes())
    record.edit(record.commit_path(gone), hidden=True)
    new = record.add_commit(day="2026-04-01", area="new", authors=["Cleo Varn"], reverts=[kept])
    record.add_episode("2026-04-01", [new, f"{kept}~wren"])
    record.add_release("v1.0", "2026-04-01", [kept, new])
    clean = Publication(shutil.copytree(record.path, tmp_path / "clean"))
    clean.run("render")
    assert (clean.site / f"commit/{kept}~wren.html").exists()

    for number in itertools.count(1):
        pub = Publication(shutil.copytree(record.path, tmp_path / str(number)))
        kill = ["strace", "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={number}"]
        done = subprocess.run(
            [*kill, TRUNKCAST, "render"], cwd=pub.path, capture_output=True, check=False
        )
        if done.returncode == 0:
            break
        assert done.returncode == -signal.SIGKILL, done.stderr
        assert broken_links(pub.site, finished=False) == [], number
        pub.run("render")
        assert state(pub) == state(clean), number
    assert number > 5
