"""usage: bench_api.py REPO. `api` against `griffe check`, between two releases of Python libraries.

The releases come from their wheels, as two commits. If REPO is itself a Python library, name its
package and two tags as FLAGS: that range is measured too, with the search for each change's commit.
"""

import sys
from pathlib import Path

from api_peers import griffe_peer, make_repository, release, run
from measure import TOOLS, TRUNKCAST, median, report

RANGES = [("click", "8.1.7", "8.2.0"), ("rich", "10.0.0", "13.0.0")]


def measure(repo: Path, package: str, old: str, new: str, title: str) -> None:
    ours = median([TRUNKCAST, "api", f"{old}..{new}"], cwd=repo)
    check = [TOOLS.resolve() / "griffe/bin/griffe", "check", package, "-s", "src", "-s", "."]
    # It exits with 1 when it finds a break.
    griffe = ["sh", "-c", '"$@"; [ $? -le 1 ]', "sh", *check, "-a", old, "-b", new]
    theirs = median(griffe, cwd=repo)
    note = f"{ours.wall:.2f} s against {theirs.wall:.2f}, CPU {ours.cpu:.2f} and {theirs.cpu:.2f}"
    report(f"api against griffe, {title}", ours.wall / theirs.wall, at_most=0.5, note=note)


for name, *versions in RANGES:
    trees = [release(griffe_peer, name, version) for version in versions]
    bare = make_repository(trees[1].with_name(trees[1].name + ".git"), *trees)
    run("git", "clone", "-q", bare, bare / "work")
    measure(bare / "work", name, "main~1", "main", f"{name} {'..'.join(versions)}")
if len(sys.argv) == 5:
    measure(Path(sys.argv[1]), *sys.argv[2:], title=" ".join(sys.argv[2:]))
