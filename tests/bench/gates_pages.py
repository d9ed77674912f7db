"""Measures the deep dives of a repository's newest commits against git itself.

    gates_pages.py REPO... [--commits N] [--keep DIR] [--verbose] [--sample deeds|runs|notices]

It reads only content/ and git, and has its own lists of markers, so that it can disagree with the
program. --sample prints what needs a judge, drawn with a fixed seed.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from measure import TRUNKCAST, report

BOILERPLATE = re.compile(
    r"\b(signed-off|co-authored|reviewed|reported|acked|helped|assisted|tested)-by\b"
    r"|pull request resolved|differential revision|ghstack-|stack from|__->__|stack-info"
    r"|change-id:|original commit changeset|@diff-train|@exported-using|\bcc @|\[please remove"
    r"|<!--|<details|<img|- \[[ x]\]|test plan:|^(closes|fixes) #\d+\W*$|^follow-up to \w{7}"
    r"|^refs?: *(#|http)|^(authored|generated) with|^as titled?\b|^https?://"
    r"|created by the merge bot",
    re.IGNORECASE,
)
OPINION = re.compile(
    r"\b(elegant|massive|great|exciting|important|significant|crucial|powerful|robust|improves"
    r"|better|clean|nice|simply|just|finally|unfortunately)\b",
    re.IGNORECASE,
)
WHY_CUE = re.compile(
    r"CVE-\d|^This (change |will )?(allow|enable|let|avoid|prevent|reduce|save|unblock|makes it"
    r"|speeds)|^(Previously|Before this|Without this|Prior to this|Until now)|so (that )?\w+ can"
    r"|(allow\w*|lets|enables) users"
    r"|\d.*(faster|speed|reduc|sav|cuts)|(faster|speed|reduc|sav|cuts).*\d",
    re.IGNORECASE,
)
WHY_HEADING = r"(?im)^\W*(why|motivation|rationale|purpose|goal)\b"
FENCE = re.compile(r"^ ?(`{3,})(\w*)\n(.*?)^ ?\1$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\]\\])*)\]\([^)\s]*\)")
REVERT = re.compile(r"(?i)(revert|back out)\b(?! \"revert)")
BOT = re.compile(r"bot\b|\[bot\]|claude|copilot|codex|^github ", re.IGNORECASE)


def git(repo, *args):
    done = subprocess.run(["git", "-C", repo, *args], capture_output=True, check=False)
    return done.stdout.decode(errors="replace") if done.returncode == 0 else None


def plain(markdown):
    return re.sub(r"\\([^\w\s]|_)", r"\1", LINK.sub(r"\1", markdown))


def normal(text):
    """Text without white space, emphasis, link markup or e-mail addresses."""
    text = re.sub(r"\]\([^)\s]*\)|<?[\w.+-]+@[\w-]+\.[\w.-]*\w>?", "", text)
    return re.sub(r"[\s*`\\\[\]]", "", text).lower()


@dataclass
class Page:
    front: dict
    body: str  # without the full message

    @property
    def story(self):
        return self.front["story"]

    @property
    def lines(self):
        return [line for line in FENCE.sub("", self.body).splitlines() if line.strip("> ")]

    def section(self, name):
        found = re.search(rf"^## {name}\n(.*?)(?=^## |\Z)", self.body, re.MULTILINE | re.DOTALL)
        return found and found[1].strip()

    def quotes(self):
        """What the page gives as someone's words. The title of another commit is checked apart."""
        dek = self.front["dek"]
        found = [dek] if self.story.get("dek_quoted") else re.findall("“(.*)”", dek)
        for line in self.lines:
            if line.startswith("> ") and not line.startswith("> — "):
                found.append(plain(line[2:]))
            elif line.lstrip().startswith("- ") and not line.startswith("- **"):
                found += re.findall("“(.*)”", plain(line))
        return found

    def frames(self):
        lines = [plain(line) for line in self.lines if not line.startswith(("> ", "- **"))]
        return [re.sub(r"“.*”|`[^`]*`", "", line) for line in lines]


class Evidence:
    """What git says of one commit."""

    def __init__(self, repo, sha):
        self.repo, self.sha = repo, sha
        self.parents = git(repo, "log", "-1", "--format=%P", sha).split()
        span = [f"{sha}^..{sha}"] if len(self.parents) > 1 else ["-1", sha]
        self.messages = git(repo, "log", "--format=%B", *span)
        self.authors = git(repo, "log", "--no-merges", "--format=%aN%x09%aE", *span).splitlines()
        self.diff = git(repo, "diff", "-M", "--numstat", "-p", f"{sha}^", sha)
        self.paths = git(repo, "diff", "--no-renames", "--name-only", f"{sha}^", sha)

    def holds(self, name):
        """A moved file's unchanged lines are in the diff only where the move is not seen."""
        if name in self.diff or name in self.messages:
            return True
        return name in git(self.repo, "diff", "--no-renames", f"{self.sha}^", self.sha)


def read_pages(folder, shas):
    pages = {}
    for path in folder.glob("content/commits/*/*/*/*.md"):
        if path.stem in shas:
            text = path.read_text()
            front, end = json.JSONDecoder().raw_decode(text)
            pages[path.stem] = Page(front, text[end:].split("\n---\n\n## Full Message")[0])
    return [pages[sha] for sha in shas if sha in pages]


def filler_faults(page, evidence):
    why = page.section("Why It Matters")
    if why and ("\n" in why or not why.startswith("> ")):
        yield f"Why It Matters is not one quote: {why}"
    if why and not WHY_CUE.search(plain(why[2:])) and not re.search(WHY_HEADING, evidence.messages):
        yield f"Why It Matters has no cue: {why}"
    named = " ".join(str(v) for n in page.story.get("notices", []) for v in n.values())
    for frame in page.frames():
        if (word := OPINION.search(frame)) and word[0] not in named:
            yield f"opinion: {frame}"
    sentences = [s for quote in page.quotes() for s in re.split(r"(?<=[.!]) (?=[A-Z])", quote)]
    for sentence, count in Counter(sentences).items():
        if count > 1 and len(sentence.split()) > 3:
            yield f"said twice: {sentence}"
    if "no further explanation" in page.body:
        words = sum(len(re.findall(r"[A-Za-z]+", frame)) for frame in page.frames())
        if page.section("Deep Dive") or words > 60:
            yield f"a note with a Deep Dive, or {words} words of frame"


def count_faults(page, evidence, totals):
    rows = re.findall(r"^(\d+|-)\t(\d+|-)\t", evidence.diff.split("\ndiff --git")[0], re.MULTILINE)
    added, deleted = (sum(int(row[i]) for row in rows if row[i] != "-") for i in (0, 1))
    if page.front["added"] is None:
        return
    totals.update(ours=page.front["added"] + page.front["deleted"], gits=added + deleted)
    if page.front["added"] - page.front["deleted"] != added - deleted:
        yield f"lines: +{page.front['added']} -{page.front['deleted']}, git +{added} -{deleted}"
    # Tools differ on what is a rename, so each move counts as its two paths.
    line = re.search(r"^- Moves .*", page.body, re.MULTILINE)
    moves = line[0].count("→") + sum(map(int, re.findall(r"(\d+) more", line[0]))) if line else 0
    if page.front["files"] + moves != evidence.paths.count("\n"):
        yield f"files: {page.front['files']} with {moves} moves"


def read_aliases(repo):
    """The names that each address has gone by."""
    aliases = defaultdict(set)
    log = git(repo, "log", "--format=%aN <%aE>%n%(trailers:key=Co-authored-by,valueonly)")
    for name, address in re.findall(r"^(.+?) <(.+)>$", log, re.MULTILINE):
        aliases[address.lower()].add(name)
    return aliases


def trace_faults(page, evidence, aliases, totals):
    diff = evidence.diff or ""
    added = normal(" ".join(re.findall(r"^\+\s*/?\**(.*)", diff, re.MULTILINE)))
    said = normal(re.sub(r"…( \(#\d+\))?\s+…", "", evidence.messages))
    for quote in page.quotes():
        totals["quotes"] += 1
        pieces = [normal(piece).rstrip("…") for piece in re.split(r"\[(?:…|address)\]", quote)]
        if not all(piece in said or piece in added for piece in pieces) and not (
            all(p in re.sub(r"\(?\d+/(\d+|n|x)\)?|\(#\d+\)", "", said) for p in pieces)
        ):
            yield f"quote: {quote}"
    if evidence.diff is None:
        return
    for line in page.lines:
        if not line.startswith(">") and "“" not in line and not line.startswith("- **"):
            for _, name in re.findall(r"(`+) ?(.+?) ?\1(?!`)", line):
                totals["identifiers"] += 1
                if not all(evidence.holds(part) for part in name.split(" → ")):
                    yield f"identifier: {name}"
    yield from count_faults(page, evidence, totals)
    if page.front["pr"] and not re.search(rf"[#/!]{page.front['pr']}\b", evidence.messages):
        yield f"number: #{page.front['pr']}"
    yield from credit_faults(page, evidence, aliases)


def credit_faults(page, evidence, aliases):
    """The first credit goes to the commonest author, whether counted by name or by address."""
    rows = [row.split("\t") for row in evidence.authors if not BOT.search(row.split("\t")[0])]
    names = set()
    for column in (0, 1):
        counts = Counter(row[column] for row in rows)
        for row in rows:
            if counts[row[column]] == max(counts.values()):
                names |= aliases[row[1].lower()]
    if rows and not names.intersection(page.front["authors"][:1]):
        yield f"credit: {page.front['authors']}, git {sorted(names)}"


def revert_figures(repo, pages, faults):
    reverts = [
        page for page in pages if page.front["reverts"] or REVERT.match(page.story["subject"])
    ]
    linked = 0
    for page in reverts:
        sha = page.front["sha"]
        targets = page.front["reverts"]
        sound = [t for t in targets if git(repo, "merge-base", "--is-ancestor", t, sha) is not None]
        linked += bool(targets) and sound == targets
        given = re.search(
            r"This reverts commit (\w{40})", git(repo, "log", "-1", "--format=%B", sha)
        )
        if given and not sound and git(repo, "merge-base", "--is-ancestor", given[1], sha) == "":
            faults["revert"].append(f"{sha[:10]} a reachable hash is not linked")
        if not has_prose(page) and not re.search("No reason was|no further|message", page.body):
            faults["revert"].append(f"{sha[:10]} no reason is quoted or stated absent")
    return f"{linked} of {len(reverts)} linked"


def is_inflectable(page, subject):
    """Not a bot's, a revert, housekeeping, or a merge of several commits with no title."""
    untitled = subject.startswith("Merge ") and not subject.startswith("Merge pull request")
    several = (
        len(re.findall(r"^  \S", subject.split("\n\n* ")[-1].split("\n\n")[0], re.MULTILINE)) > 1
    )
    excluded = page.front.get("bot") or page.story.get("housekeeping")
    return not (excluded or page.front["kind"] == "revert" or (untitled and several))


def has_prose(page):
    quoted = page.story.get("run") or page.story.get("reason")
    return bool(quoted or page.story.get("subject_opens_run"))


def measure(repo, pages, show_faults):
    faults, totals = defaultdict(list), Counter()
    aliases, inflectable = read_aliases(repo), []
    for page in pages:
        sha = page.front["sha"]
        evidence = Evidence(repo, sha)
        marked = [q for q in page.quotes() if BOILERPLATE.search(re.sub("`[^`]*`", "", q))]
        faults["boilerplate"] += [f"{sha[:10]} {quote}" for quote in marked[:1]]
        faults["filler"] += [f"{sha[:10]} {fault}" for fault in filler_faults(page, evidence)]
        untraced = trace_faults(page, evidence, aliases, totals)
        faults["trace"] += [f"{sha[:10]} {fault}" for fault in untraced]
        if is_inflectable(page, evidence.messages):
            inflectable.append(page)
    inflected = sum("deed" in page.story for page in inflectable)
    linked = revert_figures(repo, pages, faults)
    report("% of pages with boilerplate", 100 * len(faults["boilerplate"]) / len(pages), 0.1)
    report("% of pages with real prose", 100 * sum(map(has_prose, pages)) / len(pages))
    report("filler", len(faults["filler"]), 0)
    report("% of subjects inflected", 100 * inflected / max(1, len(inflectable)), at_least=75)
    report("reverts with a hash unlinked or a reason untold", len(faults["revert"]), 0, linked)
    checked = f"of {totals['quotes']} quotes and {totals['identifiers']} identifiers"
    report("untraceable", len(faults["trace"]), 0, checked)
    off = abs(totals["ours"] - totals["gits"]) / max(1, totals["gits"])
    report("% by which line totals are off", 100 * off, 0.5)
    for kind, found in faults.items() if show_faults else ():
        print(*(f"    {kind}: {fault[:300]}" for fault in found), sep="\n", end="\n" * bool(found))


def print_sample(pages, what):
    key, size = {"deeds": ("deed", 100), "runs": ("run", 30), "notices": ("notices", 1000)}[what]
    pool = [page for page in pages if key in page.story]
    for page in random.Random(1).sample(pool, min(size, len(pool))):
        found = page.story[key]
        if what == "deeds":
            print(f"  {found}")
            continue
        text = " ".join(found) if what == "runs" else [" ".join(n.values()) for n in found]
        print(f"  {page.front['sha'][:10]} {page.front['title']}\n      {text}")


def publish(repo, folder, count, profile):
    """Writes the newest `count` commits' pages, and returns their hashes."""
    rows = git(repo, "log", "--first-parent", f"-{count}", "--format=%H %cs").split()
    folder.mkdir(parents=True, exist_ok=True)
    for stage in (["pull", "--repo", repo, "--since", min(rows[1::2])], ["write", "--rewrite"]):
        options = ["--profile", profile, "--offline", "--quiet", "-C", folder]
        subprocess.run([TRUNKCAST, *stage, *options], check=True)
    return rows[::2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder to leave the publications in")
    parser.add_argument("--verbose", action="store_true", help="list each fault")
    parser.add_argument("--sample", choices=["deeds", "runs", "notices"])
    parser.add_argument("--profile", default="default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for repo in options.repos:
            print(repo.stem, flush=True)
            folder = (options.keep or Path(scratch)) / repo.stem
            shas = publish(repo.resolve(), folder, options.commits, options.profile)
            pages = read_pages(folder, shas)
            if not pages:
                sys.exit(f"{repo}: no page was written")
            if options.sample:
                print_sample(pages, options.sample)
            else:
                measure(repo, pages, options.verbose)


if __name__ == "__main__":
    main()
