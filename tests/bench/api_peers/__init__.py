"""What other tools say of two releases of a package, to score `trunkcast api` with."""

import json
import shutil
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from measure import TOOLS

FOLDER = TOOLS.resolve() / "releases"
Change = dict[str, Any]  # an element of `trunkcast api --format json`


@dataclass
class Verdict:
    breaks: set[str]  # the names that the peer says are broken
    covers: Callable[[Change, str], bool]  # whether our change tells one of them
    confirms: Callable[
        [Change], bool | None
    ]  # whether ours is true; None if the peer cannot see it


def run(*command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def is_within(name: str, holders: Iterable[str]) -> bool:
    return any(name == holder or name.startswith(holder + ".") for holder in holders)


def release(peer: ModuleType, name: str, version: str) -> Path:
    folder = FOLDER / f"{name.replace('/', '-')}-{version}"
    done = folder.with_name(folder.name + ".fetched")
    if not done.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        peer.fetch(name, version, folder)
        done.touch()
    return folder


def make_repository(folder: Path, old: Path, new: Path) -> Path:
    """A repository whose two commits are these trees."""
    shutil.rmtree(folder, ignore_errors=True)
    run("git", "init", "-q", "--bare", "-b", "main", folder)
    for tree in (old, new):
        git = ["git", "--git-dir", folder, "--work-tree", tree, "-c", "user.name=a"]
        run(*git, "add", "-A", "-f", cwd=tree)
        run(*git, "-c", "user.email=a@example.org", "commit", "-qm", tree.name, cwd=tree)
    return folder


def fetch_crate(name: str, version: str, into: Path) -> None:
    probe = into.with_name(into.name + "-probe")
    (probe / "src").mkdir(parents=True, exist_ok=True)
    (probe / "src/lib.rs").touch()
    (probe / "Cargo.toml").write_text(
        f'[package]\nname = "probe"\n[workspace]\n[dependencies]\n{name} = "={version}"\n'
    )
    found = json.loads(run("cargo", "metadata", "--format-version=1", cwd=probe))["packages"]
    manifest = next(one["manifest_path"] for one in found if one["name"] == name)
    shutil.copytree(Path(manifest).parent, into)
    shutil.rmtree(probe)
