"""Replays a project's last releases in strict mode, each with its own and all later tags hidden.

Usage: gates_releases.py REPO [--path DIR] [--count N]

The project's own CHANGELOG.md, as conventional-changelog or release-please wrote it, is the truth:
for its entries' sections, and for whether a release followed the project's convention.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

from measure import TRUNKCAST, report

# Their headings, and the sections of ours that each stands for.
SECTIONS = {
    "BREAKING CHANGES": {"breaking"},
    "Features": {"feature"},
    "Bug Fixes": {"fix"},
    "Performance Improvements": {"performance"},
    "Reverts": {"revert"},
    "Documentation": {"docs"},
    "Dependencies": {"dependency"},
    "Chores": {"chore"},
    "Miscellaneous Chores": {"chore"},
    "Code Refactoring": {"refactor"},
    "Styles": {"refactor"},
    "Tests": {"test"},
    "Build System": {"build"},
    "Continuous Integration": {"build"},
}
DECLARED_BREAK = re.compile(r"^(?:\* )?(?:\w+(?:\(.*\))?!|BREAKING CHANGE): ", re.MULTILINE)


def git(repo: Path, *args: str, text: str | None = None) -> str:
    command = ["git", "-C", str(repo), *args]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def numbers(tag: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", tag)[:3]))


def their_entries(changelog: str, tag: str) -> list[tuple[str, str]]:
    """The heading and commit of each entry of this release and of its pre-releases."""
    entries = []
    heading, is_ours = "", False
    for line in changelog.splitlines():
        if version := re.match(r"#+ (?:<small>)?\[?(\d+\.\d+\.\d+)", line):
            is_ours = numbers(version[1]) == numbers(tag)
        elif line.startswith("#"):
            heading = line.strip("#⚠️ ")
        elif is_ours and heading in SECTIONS and (sha := re.search(r"/commit/(\w{7})", line)):
            entries.append((heading, sha[1]))
    return sorted(set(entries))


def by_convention(previous: str, tag: str, headings: set[str]) -> bool:
    major, minor, patch = numbers(previous)
    if "BREAKING CHANGES" in headings:
        return numbers(tag) == (major + 1, 0, 0)
    return numbers(tag) == (
        (major, minor + 1, 0) if "Features" in headings else (major, minor, patch + 1)
    )


def ours(clone: Path, *args: str) -> list[dict]:
    command = [TRUNKCAST, "changelog", "--repo", str(clone), "--offline", "--strict", *args]
    done = subprocess.run(
        [*command, "--format", "json"], cwd=clone.parent, capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def our_sections(release: dict) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for kind, section in release["kinds"].items():
        for entry in (entry for area in section.get("areas", []) for entry in area["entries"]):
            for citation in entry["citations"]:
                found.setdefault(citation["short"], set()).add(kind)
    return found


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("repo", type=Path)
    parser.add_argument("--path")
    parser.add_argument("--count", type=int, default=30)
    asked, _ = parser.parse_known_args()
    name = asked.repo.name.removesuffix(".git")
    own = f"packages/{name}"
    folder = asked.path or (own if git(asked.repo, "ls-tree", "HEAD", own) else "")
    narrowed = ["--path", folder] if folder else []
    file = str(Path(folder, "CHANGELOG.md"))
    if "### Bug Fixes" not in git(asked.repo, "show", f"HEAD:{file}"):
        print(f"{name} has no conventional {file}, so there is nothing to replay.")
        return

    tags = git(asked.repo, "tag", "--sort=-creatordate").split()
    replayed = [tag for tag in tags if re.fullmatch(r"v\d+\.\d+\.\d+", tag)][: asked.count]
    followed = right = entries = placed = 0
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, asked.repo.name)
        git(Path(scratch), "clone", "-q", "--bare", "--shared", str(asked.repo), str(clone))
        for tag in replayed:
            sha = git(asked.repo, "rev-parse", f"{tag}^{{commit}}").strip()
            hidden = "".join(f"delete refs/tags/{t}\n" for t in tags[: tags.index(tag) + 1])
            git(clone, "update-ref", "--stdin", text=f"{hidden}update refs/heads/replay {sha}\n")
            options = ["--branch", "replay", *narrowed]
            following = ours(clone, "--next-version", *options)[0]
            sections = our_sections(ours(clone, "--unreleased", "--tag", tag, *options)[0])
            theirs = their_entries(git(asked.repo, "show", f"{tag}:{file}"), tag)

            log = git(
                asked.repo,
                "log",
                "--format=%B",
                f"{following['previous']}..{tag}",
                "--",
                folder or ".",
            )
            is_break = bool(DECLARED_BREAK.search(log))
            lists_breaks = "BREAKING CHANGES" in git(
                asked.repo, "diff", following["previous"], tag, "-U0", "--", file
            )
            for heading, commit in theirs:
                if folder and not git(
                    asked.repo, "show", "--format=", "--name-only", "-m", commit, "--", folder
                ):
                    print(f"  {tag}: they list {commit}, which changes nothing in {folder}")
                    continue
                entries += 1
                found = sections.get(commit, set())
                # They list a break under its type too, and we once.
                if found & SECTIONS[heading] or (lists_breaks and "breaking" in found):
                    placed += 1
                else:
                    print(f"  {tag}: {commit} is under {heading}; ours: {sorted(found)}")
            headings = {heading for heading, _ in theirs}
            if is_break or lists_breaks:
                headings.add("BREAKING CHANGES")
            is_conventional = by_convention(following["previous"], tag, headings)
            followed += is_conventional
            right += is_conventional and following["tag"] == tag
            if following["tag"] != tag:
                why = "WRONG" if is_conventional else "they left their convention"
                print(f"  {tag}: ours is {following['tag']}; {why}")
    report(
        "Next version, of the releases that follow their convention",
        right,
        at_least=followed,
        note=f"of {followed}; {len(replayed)} replayed",
    )
    report(
        "Their entries in the same section of ours, %",
        100 * placed / max(entries, 1),
        at_least=98,
        note=f"{placed} of {entries}",
    )


if __name__ == "__main__":
    main()
