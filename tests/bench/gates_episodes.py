"""Publishes the newest commits of a repository and measures its episodes against git.

    gates_episodes.py REPO [--commits 1000] [--profile NAME] [--verbose]

It reads only content/, the spoken text and git, and shares no code with the writer.
"""

import argparse
import functools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import unquote

PROGRAM = os.environ.get("TRUNKCAST", Path(__file__).parents[2] / "build/trunkcast")
BUSY = 10
COMMIT_LINK = re.compile(r"\[((?:\\.|`[^`]*`|[^\]\\])*)\]\(\.\./commit/([0-9a-f]{40})\.html\)")
KINDS = {
    "breaking change": "breaking",
    "deprecation": "deprecation",
    "security change": "security",
    "feature": "feature",
    "improvement": "improvement",
    "fix": "fix",
    "performance change": "performance",
    "documentation change": "docs",
    "test change": "test",
    "build change": "build",
    "clean-up": "refactor",
    "dependency update": "dependency",
    "revert": "revert",
    "chore": "chore",
    "other commit": None,
}
FILLER = re.compile(
    r"made a change to|landed “|Onward|[Nn]o single theme|Rounding things|\band \d+ more\b|\{\{"
)
BOILERPLATE = re.compile(
    r"(?i)\b(?:signed-off|co-authored|reviewed|approved)-by: |differential revision|test plan:"
    r"|pull request resolved|ghstack|\bcc @|<!--"
)
KIND_COUNT = re.compile(rf"\b(\d+) ({'|'.join(KINDS)})")


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
    if done.returncode:
        sys.exit(f"{command[1]} failed: {done.stderr.decode(errors='replace')}")
    return done.stdout.decode(errors="replace")


class History:
    def __init__(self, path):
        self.path = path

    def git(self, *arguments):
        return run("git", "-C", self.path, *arguments, TZ="UTC")

    def days(self):
        """The day of each first-parent commit, newest first."""
        log = self.git("log", "--first-parent", "--format=%H %cd", "--date=short-local")
        return dict(line.split() for line in log.splitlines())

    @functools.cache  # noqa: B019
    def text(self, sha):
        """The names and messages of a commit and of the branch that it merges."""
        merges = len(self.git("rev-list", "--parents", "-1", sha).split()) > 2
        span = [f"{sha}^..{sha}"] if merges else ["-1", sha]
        text = self.git("log", "--format=%aN <%aE>%n%an%n%B", *span)
        # GitHub cuts a long subject, and goes on in the body.
        return re.sub(r"…( \(#\d+\))?\n\n…(.*)", r"\2\1", text)

    @functools.lru_cache(64)  # noqa: B019
    def diff(self, sha):
        """With much of each file, which holds the comments that are quoted as background."""
        patch = subprocess.run(
            ["git", "-C", self.path, "diff", "-U300", f"{sha}^", sha],
            capture_output=True,
            check=False,
        )
        text = patch.stdout.decode(errors="replace")
        new = re.sub(r"(?m)^-.*\n", "", text)
        return re.sub(r"(?m)^[+ ]\s*(?:#+|//+|/?\*+)?", "", new) + text

    def readmes(self, sha):
        """Those of the top folders, whose openings are quoted as background."""
        paths = self.git("ls-tree", "-r", "--name-only", sha).splitlines()
        found = [path for path in paths if re.fullmatch(r"(?i)([^/]+/){1,3}readme[.\w]*", path)]
        return "".join(self.git("show", f"{sha}:{path}") for path in found)

    @functools.cached_property
    def names_by_address(self):
        """Every name that the history, its trailers or its mailmap give to an address."""
        names = defaultdict(set)
        for line in self.git("log", "--format=%aE%x09%ae%x09%aN%x09%an").splitlines():
            mapped, address, *spellings = line.split("\t")
            for key in (mapped, address):
                names[key.lower()].update(spellings)
        for name, address in re.findall(r"-by: *(.+?) *<(.+)>", self.git("log", "--format=%b")):
            names[address.lower()].add(name)
        return names

    def credits(self, sha, name):
        addresses = re.findall(r"<([^<>]+@[^<>]+)>", self.text(sha))
        aliases = (self.names_by_address[address.lower()] for address in addresses)
        spelt = normal(name).replace("-", "") in normal(self.text(sha)).replace("-", "")
        return spelt or any(name in names for names in aliases)


def read_page(path):
    text = path.read_text()
    front, end = json.JSONDecoder().raw_decode(text)
    return front | {"body": text[end:]}


def script_of(episode):
    """The paragraphs that are spoken."""
    spoken = episode["body"].split("\n---\n")[0]
    return [line for line in spoken.splitlines() if line and not line.startswith("#")]


def plain(markdown):
    text = re.sub(r"(?<!\\)\]\((?:\.\./|#|https?:|[\w-]+\.html)[^)]*\)", "", markdown)
    return re.sub(r"\\(.)", r"\1", re.sub(r"(`[^`\n]*`)|(?<!\\)\[", r"\1", text)).removeprefix("> ")


def normal(text):
    """Without white space, emphasis, link markup and letter case."""
    text = re.sub(r"\]\((?:https?:|[#./])[^)\s]*\)", "", text)
    return re.sub(r"[\s*_`\[\]\\]", "", text).casefold()


def words(episode):
    return re.findall(r"[\w']+", plain(" ".join(script_of(episode))).lower())


def unspeakable(spoken):
    for line in spoken.splitlines():
        key, _, text = line.split("\t", 2)
        signs = [
            c for c in text if unicodedata.category(c)[0] not in "LMNZ" and c not in ".,;:?!'-"
        ]
        hashes = re.findall(r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b", text)
        if signs or hashes or re.search(r"https?(?![a-z]| )", text):
            yield f"{key}: {text}"


def repetition(episodes):
    """For each episode, the share of its 4-grams that the five before it hold too."""
    grams = []
    for episode in episodes:
        said = words(episode)
        grams.append([tuple(said[i : i + 4]) for i in range(len(said) - 3)])
    for i, own in enumerate(grams):
        earlier = {gram for other in grams[max(0, i - 5) : i] for gram in other}
        yield sum(gram in earlier for gram in own) / len(own)


def buried_warnings(episodes, commits):
    """The days on which something breaks or is about security, and something else leads."""
    for episode in episodes:
        own = [commits[sha] for sha in episode["commits"]]
        undone = {sha for commit in own for sha in commit["reverts"]}
        urgent = {c["sha"] for c in own if c["kind"] in ("breaking", "security")} - undone
        lead = commits[episode["lead"]]
        warns = lead["sha"] in urgent or lead["kind"] == "deprecation"
        if urgent and not warns and not lead["story"].get("notices"):
            yield f"{episode['day']}: {lead['title']}"


def padding(episodes):
    """Filler in the host's words, and boilerplate in anybody's."""
    for episode in episodes:
        for line in script_of(episode):
            own = "" if line.startswith(">") else COMMIT_LINK.sub("", line)
            if found := FILLER.search(own) or BOILERPLATE.search(line):
                yield f"{episode['day']}: {found[0]}"


def claims(episode):
    """Each quotation and identifier, with the commits that it may come from."""
    source = []
    for line in script_of(episode):
        if line.startswith(">"):
            yield "quote", plain(line), source
            continue
        links = COMMIT_LINK.findall(line)
        source = re.findall(r"\]\(\.\./release/([^)]+)\.html", line) or source
        source = [sha for _, sha in links] + source[:1] if links else source
        for text, sha in re.findall("“" + COMMIT_LINK.pattern + "”", line):
            yield "quote", plain(text), [sha, *episode["mentions"]]
        for name in re.findall(r"`([^`]+)`", re.sub(r"\[[^]]*\]\(\.\./glossary.*", "", line)):
            yield "identifier", name, source


def is_traceable(history, releases, what, text, sources):
    """A release's words are looked for on its page, which its own gates hold to git."""
    # A cut or a masked address is marked, and each side of the mark must then be found.
    pieces = [normal(piece) for piece in re.split(r"[\[(]?…[\])]?|\[address\]", text.rstrip("."))]
    if what == "identifier":
        # Code may declare an option without its dashes, and a default after a type.
        pieces = [normal(piece) for piece in re.split("[.=]", text.removeprefix("--"))]
    for read in (history.text, history.diff, history.readmes):
        texts = (normal(releases.get(unquote(name)) or read(name)) for name in sources)
        if any(all(piece in whole for piece in pieces) for whole in texts):
            return True
    return False


def wrong_credits(history, episode, commits):
    script = " ".join(script_of(episode))
    for sha in episode["stories"]:
        for name in commits[sha]["authors"][:2]:
            if name in script and not history.credits(sha, name):
                yield f"{episode['day']}: {name} in {sha}"


def wrong_totals(episode, commits):
    """The spoken numbers, recomputed."""
    covered, told = episode["commits"], episode["stories"]
    script = [COMMIT_LINK.sub("", line) for line in script_of(episode) if line[0] != ">"]
    rest = [commits[sha] for sha in set(covered) - set(told)]
    counted = Counter(c["kind"] for c in rest if c["kind"] != c["story"].get("guessed_kind"))
    said = [(int(count), KINDS[kind]) for count, kind in KIND_COUNT.findall(script[-1])]
    total = re.search(r"(\d+) commits?\b", script[0])
    people = re.search(r"from (\d+) people", script[0])
    if told and (not total or int(total[1]) != len(covered)):
        yield "the total"
    if people and int(people[1]) != len({a for sha in covered for a in commits[sha]["authors"]}):
        yield "the people"
    if sum(count for count, _ in said) + len(told) != len(covered):
        yield "told and counted"
    if any(kind and counted[kind] != count for count, kind in said):
        yield "a kind's count"
    if len(set(told)) != len(told) or not set(told) <= set(covered):
        yield "the stories"
    notes = [sha for _, sha in COMMIT_LINK.findall(episode["body"].split("\n---\n")[1])]
    if sorted(notes) != sorted(covered):
        yield "the show notes"


def wrong_numbers(history, episode, commits):
    """Pull request numbers, and the counts in the thread of the day."""
    for number, sha in re.findall(r"\[#(\d+)\]\(\.\./commit/(\w+)", episode["body"]):
        if not re.search(rf"[#/]{number}\b", history.text(sha)):
            yield f"{episode['day']}: #{number}"
    thread = re.search(r"^## Wrapping up\n\n(.*)\n\n(?!---)", episode["body"], re.MULTILINE)
    own = [commits[sha] for sha in episode["commits"]]
    areas = Counter(c["area"] for c in own if c["area"] not in ("other", "tree-wide"))
    for number in re.findall(r"(?<= )\d+\b", thread[1] if thread else ""):
        if int(number) != max(areas.values()):
            yield f"{episode['day']}: {thread[1]}"


def accounting(episodes, commits, days):
    for episode in episodes:
        yield from (f"{episode['day']}: {fault}" for fault in wrong_totals(episode, commits))
    covered = sorted((sha, episode["day"]) for episode in episodes for sha in episode["commits"])
    if covered != sorted(days.items()):
        yield "the episodes do not cover the first-parent commits once each, on their days"


def publish(folder, arguments, since, jobs):
    folder.mkdir()
    options = ["--since", since, "--profile", arguments.profile, "--jobs", str(jobs)]
    (folder / "trunkcast.ini").write_text(f"[source]\nprofile = {arguments.profile}\n")
    run(PROGRAM, "publish", arguments.repo, "-C", folder, "--no-audio", "--offline", *options)
    return {path.name: path.read_bytes() for path in (folder / "content/episodes").iterdir()}


def measure(arguments, scratch):
    """Yields each gate's name, figure, whether it holds, and its faults."""
    history = History(arguments.repo)
    days = history.days()
    since = list(days.values())[: arguments.commits][-1]
    days = {sha: day for sha, day in days.items() if day >= since}
    folder = scratch / "first"
    same = publish(folder, arguments, since, 4) == publish(scratch / "again", arguments, since, 1)
    episodes = [read_page(path) for path in sorted(folder.glob("content/episodes/*.md"))]
    commits = {path.stem: read_page(path) for path in folder.glob("content/commits/*/*/*/*.md")}
    busy = [episode for episode in episodes if len(episode["commits"]) >= BUSY]
    lengths = [len(plain(" ".join(script_of(episode))).split()) for episode in busy] or [0]
    print(
        f"{len(commits)} commits, {len(episodes)} episodes, {len(busy)} busy days of "
        f"{min(lengths)} to {max(lengths)} words (median {statistics.median(lengths):.0f})"
    )

    spoken = run(PROGRAM, "speak", "--text", "-C", folder)
    faults = list(unspeakable(spoken))
    figure = f"{len(faults)} of {len(spoken.splitlines())} sentences (target 0)"
    yield "unspeakable", figure, spoken and not faults, faults

    shares = list(repetition(episodes))
    faults = [f"{e['day']}: {s:.0%}" for e, s in zip(episodes, shares, strict=True) if s > 0.1]
    fresh = 1 - len(faults) / len(episodes)
    yield "repetition", f"{fresh:.1%} of episodes within 10% (target 95%)", fresh >= 0.95, faults

    faults = list(padding(episodes))
    yield (
        "filler",
        f"{len(faults)} fillers and pieces of boilerplate (target 0)",
        not faults,
        faults,
    )

    faults = list(buried_warnings(episodes, commits))
    yield "must-know first", f"{len(faults)} buried warnings (target 0)", not faults, faults

    releases = {path.stem: path.read_text() for path in folder.glob("content/releases/*.md")}
    said = [(episode, *claim) for episode in episodes for claim in claims(episode)]
    faults = [
        f"{e['day']}: {c[0]} {c[1]}" for e, *c in said if not is_traceable(history, releases, *c)
    ]
    figure = f"{len(said) - len(faults)} of {len(said)} quotations and identifiers"
    credits = [fault for e in episodes for fault in wrong_credits(history, e, commits)]
    numbers = [fault for e in episodes for fault in wrong_numbers(history, e, commits)]
    faults += credits + numbers
    figure += f", {len(credits)} wrong credits, {len(numbers)} wrong numbers"
    yield "traceable", figure, not faults, faults

    faults = list(accounting(episodes, commits, days)) + ([] if same else ["two runs differ"])
    yield "accounting", f"{len(faults)} faults (target 0)", not faults, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("repo", type=os.path.abspath)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--verbose", action="store_true", help="list every fault")
    arguments = parser.parse_args()
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        for name, figure, holds, faults in measure(arguments, Path(scratch)):
            print(f"{name:15} {'ok  ' if holds else 'MISS'} {figure}")
            for fault in faults if arguments.verbose else []:
                print("   ", fault)
            passed = passed and bool(holds)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
