"""Python: griffe's removals, signatures and defaults, less its repeats for inherited members."""

import json
import zipfile
from pathlib import Path

from measure import TOOLS

from . import Change, Verdict, is_within, run

PYTHON = TOOLS / "griffe/bin/python"


def fetch(name: str, version: str, into: Path) -> None:
    wheels = into.with_name(into.name + "-wheel")
    options = ["-q", "--no-deps", "--only-binary=:all:", "--dest", wheels]
    run(PYTHON, "-m", "pip", "download", *options, f"{name}=={version}")
    zipfile.ZipFile(next(wheels.glob("*.whl"))).extractall(into)


def judge(name: str, old: Path, new: Path, ours: list[Change]) -> Verdict:
    """What griffe does not call a break is true if its own model of the code differs there."""
    script = Path(__file__).with_name("ask_griffe.py")
    said = json.loads(run(PYTHON, script, name, old, new, *{change["name"] for change in ours}))

    def covers(change: Change, broken: str) -> bool:
        names = {change["name"], said["defined_as"][change["name"]]}
        gone = change["change"] in ("removed", "moved", "renamed")
        return any(
            is_within(one, names) if gone else one in names for one in said["breaks"][broken]
        )

    def confirms(change: Change) -> bool:
        return any(covers(change, broken) for broken in said["breaks"]) or (
            change["change"] in said["differences"][change["name"]]
        )

    return Verdict(set(said["breaks"]), covers, confirms)
