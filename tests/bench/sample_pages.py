"""Writes a seeded sample of a repository's deep dives, with a question for a judge.

    sample_pages.py REPO deks|lost|gained [--size N] [--seed N] [--commits N] [--keep DIR]

The judge needs to know nothing of the program: each case holds all that its question is about.
"""

import argparse
import random
import re
import tempfile
from pathlib import Path

from gates_pages import Page, git, publish, read_pages

QUESTIONS = {
    "deks": "Does each DEK say what its commit changed, truly, and standing alone?",
    "lost": "Does each PAGE have every explanation that its MESSAGE has?",
    "gained": "Does each PAGE, in words or a table, tell something true and useful that its TITLE "
    "does not? Counts, lists of files and lines of the diff do not count.",
}
TRAILER = re.compile(
    r"^([\w-]+:|closes|fixes|cc|pull request resolved|differential revision|-{3,}).*", re.I | re.M
)
DIFF_BYTES = 3000


def messages(repo: Path, page: Page) -> str:
    """The commit's own, and those of the branch that it merges."""
    sha = page.front["sha"]
    return git(repo, "log", "--format=%B", sha, f"^{sha}^") or git(repo, "log", "--format=%B", sha)


def body_words(message: str) -> int:
    return len(TRAILER.sub("", message.partition("\n")[2]).split())


def belongs(gate: str, repo: Path, page: Page) -> bool:
    if gate == "lost":
        return body_words(messages(repo, page)) > 0
    if gate == "gained":
        return bool(page.story.get("touches_source")) and body_words(messages(repo, page)) < 8
    return True


def case(gate: str, repo: Path, page: Page) -> str:
    sha, dek = page.front["sha"], page.front["dek"]
    diff = (git(repo, "diff", "--stat", "-p", f"{sha}^", sha) or "")[:DIFF_BYTES]
    parts = {
        "deks": {"DEK": dek, "MESSAGE": messages(repo, page)[:DIFF_BYTES], "DIFF": diff},
        "lost": {"MESSAGE": messages(repo, page), "PAGE": page.shown},
        "gained": {"TITLE": page.front["title"], "PAGE": page.shown, "DIFF": diff},
    }
    return "\n".join(f"--- {name}\n{text.strip()}" for name, text in parts[gate].items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("gate", choices=QUESTIONS)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder to leave the publication in")
    options = parser.parse_args()
    repo = options.repo.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / repo.stem
        pages = read_pages(folder, publish(repo, folder, options.commits, "default"))
    random.Random(options.seed).shuffle(pages)
    print(QUESTIONS[options.gate], "Answer yes or no for each case.")
    chosen = (page for page in pages if belongs(options.gate, repo, page))
    for number, page in zip(range(1, options.size + 1), chosen, strict=False):
        print(f"\n===== Case {number}: {page.front['sha'][:10]}\n{case(options.gate, repo, page)}")


if __name__ == "__main__":
    main()
