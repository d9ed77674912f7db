"""Writes what a judge needs to score episodes and reports. It scores nothing itself.

    judge_show.py REPO FOLDER [--days 20] [--commits 1000] [--other PROGRAM]

FOLDER/days/       the messages and diffstats of the busiest days: what must a user know?
FOLDER/episodes/   those days' scripts, to be read only afterwards: was it said, and did it lead?
FOLDER/host.txt    100 of the host's paragraphs: is each grammatical, natural and true?
FOLDER/pairs/      with --other, episodes and reports of both builds as A and B; key.json says which
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path

from gates_episodes import PROGRAM, History, plain, read_page, run, script_of


def publish(program, folder, repo, since):
    folder.mkdir()
    run(program, "pull", "-C", folder, "--repo", repo, "--offline", "--since", since)
    run(program, "write", "-C", folder)
    paths = [*folder.glob("content/episodes/*.md"), *folder.glob("content/reports/*.md")]
    return {path.stem: read_page(path) for path in sorted(paths)}


def text_of(page):
    return f"# {page['title']}\n" + plain(page["body"].split("\n---\n")[0])


def evidence_of(history, episode):
    tags = history.git(
        "for-each-ref", "--format=%(creatordate:short-local) %(refname)", "refs/tags"
    )
    parts = [f"Tagged: {tag}\n" for tag in tags.splitlines() if tag.startswith(episode["day"])]
    for sha in episode["commits"]:
        parts.append(
            history.git("show", "--first-parent", "--stat=100,80,15", "--format=%h %B", sha)
        )
    return "\n----\n".join(parts)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_pairs(folder, names, ours, theirs, dice):
    key = {}
    for name in names:
        key[name] = dice.choice("AB")
        first, second = (ours, theirs) if key[name] == "A" else (theirs, ours)
        pair = f"==== A\n{text_of(first[name])}\n==== B\n{text_of(second[name])}"
        write(folder / f"pairs/{name}.txt", pair)
    write(folder / "key.json", json.dumps({"this build is": key}, indent=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("repo", type=os.path.abspath)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--days", type=int, default=20)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--other", help="another build of trunkcast")
    args = parser.parse_args()
    history = History(args.repo)
    since = list(history.days().values())[: args.commits][-1]
    with tempfile.TemporaryDirectory() as scratch:
        ours = publish(PROGRAM, Path(scratch, "ours"), args.repo, since)
        theirs = args.other and publish(args.other, Path(scratch, "theirs"), args.repo, since)

    dice = random.Random(1)
    episodes = [page for page in ours.values() if page["type"] == "episode"]
    busiest = sorted(episodes, key=lambda page: -len(page["commits"]))[: args.days]
    for episode in busiest:
        write(args.folder / f"days/{episode['day']}.txt", evidence_of(history, episode))
        write(args.folder / f"episodes/{episode['day']}.txt", text_of(episode))
    said = [
        f"{e['day']}: {plain(line)}" for e in episodes for line in script_of(e) if line[0] != ">"
    ]
    write(args.folder / "host.txt", "\n".join(dice.sample(said, min(len(said), 100))) + "\n")
    if theirs:
        weeks = [name for name in ours if "W" in name][-max(args.days // 4, 1) :]
        days = [episode["day"] for episode in busiest][: args.days - len(weeks)]
        write_pairs(args.folder, days + weeks, ours, theirs, dice)


if __name__ == "__main__":
    main()
