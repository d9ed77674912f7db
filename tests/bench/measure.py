"""Timing, and figures beside their targets. A script that reports a miss ends with status 1."""

import atexit
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRUNKCAST = os.environ.get("TRUNKCAST", str(ROOT / "build/trunkcast"))
TOOLS = Path(os.environ.get("TRUNKCAST_TOOLS", ROOT / "build/tools"))
RUNS = int(os.environ.get("RUNS", "5"))
MISSED: list[str] = []


@dataclass
class Cost:
    wall: float  # seconds
    cpu: float
    megabytes: float  # the peak resident size of the largest process


def run(command: Sequence[object], cwd: Path | None = None, stdin: Path | None = None) -> Cost:
    """Runs it once, with its output discarded. A failure ends the benchmark."""
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as usage, open(stdin or os.devnull) as source:
        start = time.perf_counter()
        # GNU time, since a child of this process would count Python's own memory.
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name, *words],
            cwd=cwd,
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
            check=False,
        )
        wall = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(words)} exited with {done.returncode}:\n{done.stderr[-2000:]}")
        user, system, kilobytes = map(float, usage.read().split())
    return Cost(wall, user + system, kilobytes / 1024)


def median(
    command: Sequence[object],
    prepare: Callable[[], object] | None = None,
    cwd: Path | None = None,
    stdin: Path | None = None,
) -> Cost:
    """The median of RUNS runs. `prepare` is called, untimed, before each."""
    costs = []
    for _ in range(RUNS):
        if prepare:
            prepare()
        costs.append(run(command, cwd, stdin))
    return Cost(
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


def report(
    name: str,
    value: float,
    at_most: float | None = None,
    note: str = "",
    at_least: float | None = None,
) -> None:
    bounds = {"at most": at_most, "at least": at_least}
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None)
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    if target:
        target += ": met" if met else ": MISSED"
    figure = f"{value:>8}" if isinstance(value, int) else f"{value:>8.3g}"
    print(f"{name:<64} {figure}  {target:<22} {note}".rstrip(), flush=True)
    if not met:
        MISSED.append(name)


@atexit.register
def fail_on_a_miss() -> None:
    """At exit, so that the other figures are still measured and no script can forget it."""
    if MISSED:
        sys.stdout.flush()
        print("Missed:", "; ".join(MISSED), file=sys.stderr, flush=True)
        os._exit(1)
