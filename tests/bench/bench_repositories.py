"""Several repositories against the same apart, and a few folders against the whole.

bench_repositories.py REPO [--with OTHER]... [--path FOLDER]... [--small COUNT]
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

from measure import TRUNKCAST, median, report, run


def git(repo: Path, *words: str, **env: str) -> str:
    command = ["git", "-C", str(repo), *words]
    return subprocess.check_output(command, text=True, env=os.environ | {"TZ": "UTC"} | env)


def first_parents(repo: Path, since: str, paths: list[str]) -> dict[str, str]:
    """The day of each commit."""
    log = git(repo, "log", "--first-parent", "--format=%H %cd", "--date=short-local", "--", *paths)
    return {sha: day for sha, day in map(str.split, log.splitlines()) if day >= since}


def last_month(repos: list[Path]) -> str:
    newest = max(max(first_parents(repo, "", []).values()) for repo in repos)
    return str(date.fromisoformat(newest) - timedelta(days=29))


def publish(folder: Path, *words: object) -> list[object]:
    return [TRUNKCAST, "publish", "-C", folder, "--no-audio", "--offline", *words]


def cold(folder: Path, *words: object) -> float:
    return median(publish(folder, *words), lambda: shutil.rmtree(folder, ignore_errors=True)).wall


def check_commits(name: str, content: Path, expected: set[str]) -> None:
    pages = {path.stem for path in content.glob("commits/*/*/*/*.md")}
    report(
        f"{name}: commits that differ from git's", len(pages ^ expected), 0, f"of {len(expected)}"
    )


def together(repos: list[Path], scratch: Path) -> None:
    since = last_month(repos)
    apart = sum(cold(scratch / "one", repo, "--since", since) for repo in repos)
    whole = cold(scratch / "all", *repos)
    report("together, against apart", whole / apart, 1, f"{whole:.2f} s; apart {apart:.2f} s")
    for repo in repos:
        name = repo.name.removesuffix(".git")
        content = scratch / "all/content/repos" / name.lower()
        check_commits(name, content, set(first_parents(repo, since, [])))


def folders(repo: Path, paths: list[str], scratch: Path) -> None:
    since = last_month([repo])
    whole = cold(scratch / "whole", repo, "--since", since)
    part = cold(scratch / "part", repo, "--since", since, *(f"--path={path}" for path in paths))
    report(
        "a few folders, against the whole", part / whole, 0.5, f"{part:.2f} s; whole {whole:.2f} s"
    )
    check_commits("those", scratch / "part/content", set(first_parents(repo, since, paths)))


def small_repository(folder: Path) -> Path:
    """Twenty commits in twenty days, and a release."""
    (folder / "src").mkdir(parents=True)
    git(folder, "init", "-q", "-b", "main")
    for day in range(1, 21):
        (folder / f"src/part{day % 4}.c").write_text(f"int {folder.name}_{day};\n")
        git(folder, "add", "-A")
        who = ["-c", "user.name=Ada Quill", "-c", "user.email=ada@example.org"]
        when = f"2026-03-{day:02}T12:00:00Z"
        git(folder, *who, "commit", "-qm", f"Add stage {day}", GIT_COMMITTER_DATE=when)
    git(folder, "tag", "v1.0.0")
    return folder


def nothing_new(count: int, scratch: Path) -> None:
    repos = [small_repository(scratch / f"small{number}") for number in range(count)]
    commands = [publish(scratch / "quiet", repos[0]), publish(scratch / "many", *repos)]
    for command in commands:
        run(command)
    one, many = (median(command).wall for command in commands)
    note = f"{many:.2f} s; one {one:.2f} s"
    report(f"nothing new in {count} small repositories, against one", many / one, 10, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--with", dest="others", type=Path, action="append", default=[])
    parser.add_argument("--path", action="append", default=[])
    parser.add_argument("--small", type=int, default=50)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.others:
            together([given.repo, *given.others], Path(scratch))
        if given.path:
            folders(given.repo, given.path, Path(scratch))
        if given.small:
            nothing_new(given.small, Path(scratch))


if __name__ == "__main__":
    main()
