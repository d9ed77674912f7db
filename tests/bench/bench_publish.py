"""Publishing, cold and warm, beside `git log --first-parent -p` on the same commits."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import RUNS, TRUNKCAST, Cost, median, report, run


def git(repo: Path, *words: str) -> str:
    env = {"TZ": "UTC", "PATH": "/usr/bin:/bin"}
    return subprocess.check_output(["git", "-C", repo, *words], text=True, env=env).strip()


def without_missing_blobs(repo: Path, count: int) -> list[str]:
    """A pathspec that leaves out the files whose contents the clone lacks, at which git stops."""
    raw = git(
        repo,
        "log",
        "--first-parent",
        "--raw",
        "--no-renames",
        "--no-abbrev",
        "--format=",
        f"-{count}",
    )
    paths = {}
    for line in filter(None, raw.splitlines()):
        old_mode, new_mode, old, new, _ = line[1:].split("\t")[0].split()
        for mode, blob in ((old_mode, old), (new_mode, new)):
            if mode.startswith("100"):
                paths[blob] = line.split("\t")[1]
    check = ["git", "-C", repo, "cat-file", "--batch-check"]
    answers = subprocess.check_output(check, input="\n".join(paths), text=True).splitlines()
    missing = {paths[answer.split()[0]] for answer in answers if answer.endswith(" missing")}
    return ["--", *(f":(exclude,literal){path}" for path in sorted(missing))] if missing else []


class Range:
    """The whole days that hold the newest `wanted` commits."""

    def __init__(self, repo: Path, wanted: int, scratch: Path) -> None:
        log = git(repo, "log", "--first-parent", "--format=%cd", "--date=short-local").split()
        self.days = sorted(set(log))
        self.since = log[min(wanted, len(log)) - 1]
        self.count = sum(day >= self.since for day in log)
        self.folder = scratch / str(wanted)
        self.publish = [TRUNKCAST, "publish", repo, "-C", self.folder, "--no-audio", "--offline"]
        self.publish += ["--since", self.since]
        log_all = ["git", "-C", repo, "log", "--first-parent", "-p", f"-{self.count}"]
        self.git = median([*log_all, *without_missing_blobs(repo, self.count)])
        self.spent = 0

    def set_aside(self) -> None:
        """Deleting thousands of files would leave the file system work to do during the run."""
        self.spent += 1
        if self.folder.exists():
            self.folder.rename(f"{self.folder}-{self.spent}")
        subprocess.run(["sync"], check=True)

    def compare(self, name: str, cost: Cost, at_most: float) -> None:
        note = f"{cost.wall:.2f} s ({cost.cpu:.2f} CPU), {cost.megabytes:.0f} MB"
        report(name, cost.wall / self.git.wall, at_most, f"{note}; git {self.git.wall:.2f} s")

    def cold(self, at_most: float) -> Cost:
        cost = median(self.publish, self.set_aside)
        self.compare(f"cold, {self.count} commits, against git log", cost, at_most)
        report("its peak memory, MB", cost.megabytes, 400)
        return cost

    def one_new_day(self) -> Cost:
        """Each run adds the next day, as a daily job would."""
        days = iter(self.days[-1 - RUNS :])
        self.set_aside()
        run([*self.publish, "--until", next(days)])
        costs = sorted((run([*self.publish, "--until", day]) for day in days), key=lambda c: c.wall)
        return costs[len(costs) // 2]


def main(repo: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # Nearly all of a Python project is public, and parsed: give it COLD_LIMIT=4.
        limit = float(os.environ.get("COLD_LIMIT", "2"))
        small = Range(repo, 2_000, Path(scratch)).cold(limit)
        many = Range(repo, 20_000, Path(scratch))
        large = many.cold(limit)
        report("peak memory of the second against the first", large.megabytes / small.megabytes, 3)
        many.compare("nothing new, against git log", median(many.publish), 0.05)
        many.compare("one new day, against git log", many.one_new_day(), 0.08)
        many.set_aside()
        whole = run([*many.publish[:-2], "--all"])
        report("the whole history, MB", whole.megabytes, 400, f"{whole.wall:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
