"""TypeScript: a package's own list of breaks, and the compiler's account of both releases."""

import json
from pathlib import Path

from measure import TOOLS

from . import Change, Verdict, own_lists, run


def fetch(name: str, version: str, into: Path) -> None:
    into.mkdir()
    archive = into / run("npm", "pack", "--silent", f"{name}@{version}", cwd=into).strip()
    run("tar", "-xzf", archive, "--strip-components=1", cwd=into)
    archive.unlink()


def judge(_name: str, old: Path, new: Path, _ours: list[Change]) -> Verdict:
    ask = ["node", Path(__file__).with_name("ask_typescript.js"), TOOLS.resolve() / "typescript"]
    return own_lists.verdict(new.name, *(json.loads(run(*ask, folder)) for folder in (old, new)))
