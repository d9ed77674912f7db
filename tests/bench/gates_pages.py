"""Measures the deep dives of a repository's newest commits against git itself.

    gates_pages.py REPO... [--commits N] [--keep DIR] [--verbose]

It reads only content/ and git, and has its own lists of markers, so that it can disagree with the
program. sample_pages.py writes what needs a judge.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import TRUNKCAST, report

BOILERPLATE = re.compile(
    r"\b(signed-off|co-authored|reviewed|reported|acked|helped|assisted|tested)-by\b"
    r"|pull request resolved|differential revision|ghstack-|^stack from|__->__|stack-info"
    r"|change-id:|original commit changeset|@diff-train|@exported-using|\bcc @|\[please remove"
    r"|<!--|<details|<img|- \[[ x]\]|^(closes|fixes) #\d+\W*$|^follow-up to \w{7,}\W*$"
    r"|^refs?: *(#|http)|^(authored|generated) with|^as titled?\b"
    r"|created by the merge bot",
    re.IGNORECASE,
)
OPINION = re.compile(
    r"\b(elegant|massive|great|exciting|important|significant|crucial|powerful|robust|improves"
    r"|better|clean|nice|simply|just|finally|unfortunately)\b",
    re.IGNORECASE,
)
FENCE = re.compile(r"^ ?(`{3,})(\w*)\n(.*?)^ ?\1$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\]\\])*)\]\([^)\s]*\)")
REVERT = re.compile(r"(?i)(revert|back out)\b(?! \"revert)")
BOT = re.compile(r"bot\b|\[bot\]|claude|copilot|codex|^github ", re.IGNORECASE)


def git(repo, *args):
    done = subprocess.run(["git", "-C", repo, *args], capture_output=True, check=False)
    return done.stdout.decode(errors="replace") if done.returncode == 0 else None


def plain(markdown):
    return re.sub(r"\\([^\w\s]|_)", r"\1", LINK.sub(r"\1", markdown))


def normal(text: str) -> str:
    """Only its letters and digits, without link targets, escapes or e-mail addresses."""
    text = text.replace("%40", "@")
    text = re.sub(r"\]\([^)\s]*\)|[\w.+-]+@[\w-]+\.[\w.-]*\w|\\[nt]|(?<=\s)f(?=\")", "", text)
    return re.sub(r"[\W_]", "", text).lower()


@dataclass
class Quote:
    text: str
    path: str | None = None  # the file that it is said to be from
    section: str = ""
    is_code: bool = False
    is_old: bool = False  # from before the commit


def block_quotes(lines: list[str], section: str) -> Iterator[Quote]:
    """Each line of one block quote, whose last may name a file."""
    source = re.fullmatch(r"— .*`([^`]+)`", lines[-1])
    in_code = False
    for line in lines[:-1] if lines[-1].startswith("— ") else lines:
        if line.strip().startswith("```"):
            in_code = not in_code
        elif line.strip():
            text = line if in_code else plain(re.sub(r"^\s*(?:\d+\.|-) ", "", line))
            yield Quote(text, source and source[1], section, in_code)


@dataclass
class Page:
    front: dict
    body: str  # without the full message

    @property
    def story(self):
        return self.front["story"]

    @property
    def shown(self):
        """Above the fold. A dek that is made of the title is for feeds and previews."""
        dek = self.front["dek"] if self.story.get("dek_quoted") else ""
        return f"{self.front['title']}\n{dek}\n\n{self.body.strip()}"

    @property
    def lines(self):
        return [line for line in FENCE.sub("", self.body).splitlines() if line.strip("> ")]

    def section(self, name):
        found = re.search(rf"^## {name}\n(.*?)(?=^## |\Z)", self.body, re.MULTILINE | re.DOTALL)
        return found and found[1].strip()

    def quotes(self) -> Iterator[Quote]:
        """What the page gives as someone's words. The title of another commit is checked apart."""
        dek = self.front["dek"]
        for text in (
            [dek] if self.story.get("dek_quoted") else re.findall("“(.*?)”(?= |\\.|$)", dek)
        ):
            yield Quote(text, section="dek")
        section = ""
        for part in re.findall(r"(?:^>.*\n?)+|^.+", FENCE.sub("", self.body), re.MULTILINE):
            named = re.search(r"\(`([^`]+)`\)$|^- A new message in `([^`]+)`: (.*)", part)
            if part.startswith(">"):
                yield from block_quotes([line[2:] for line in part.splitlines()], section)
            elif part.startswith("## "):
                section = part[3:]
            elif part.startswith("### "):
                yield Quote(plain(part[4:]), section=section)
            elif named and named[2]:
                yield Quote(named[3], named[2], section, is_code=True)
            elif reworded := re.fullmatch(
                r"- “(.*?)” (?:now reads “(.*)” in|is gone from) `(.+)`\.", part
            ):
                yield Quote(plain(reworded[1]), reworded[3], is_old=True)
                yield Quote(plain(reworded[2] or ""), reworded[3])
            elif section == "Why It Matters":
                yield from (Quote(text) for text in re.findall("“(.*?)”", plain(part)))
            elif section in ("Background", "Step by Step", "Tested By"):
                for text in re.findall("“(.*)”", plain(part)):
                    yield Quote(text, named and named[1], section)

    def frames(self):
        lines = [plain(line) for line in self.lines if not line.startswith((">", "- **", "### "))]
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
        """A qualified name is put together from the path and the definitions of its file."""
        if name in self.diff or name in self.messages:
            return True
        whole = git(self.repo, "diff", "--no-renames", "-U100000", f"{self.sha}^", self.sha) or ""
        return all(word in whole or self.is_in_tree(word) for word in re.findall(r"\w+", name))

    def is_in_tree(self, word):
        """A package's name is in its manifest, where `_` may be `-`."""
        return bool(git(self.repo, "grep", "-lw", "-e", word.replace("_", "[-_]"), self.sha))


def read_pages(folder, shas):
    pages = {}
    for path in folder.glob("content/commits/*/*/*/*.md"):
        if path.stem in shas:
            text = path.read_text()
            front, end = json.JSONDecoder().raw_decode(text)
            pages[path.stem] = Page(front, text[end:].split("\n---\n\n## Full Message")[0])
    return [pages[sha] for sha in shas if sha in pages]


def filler_faults(page):
    why = page.section("Why It Matters")
    if why is not None and len(re.findall("^> ", why, re.MULTILINE)) > 1:
        yield f"Why It Matters is more than one quote: {why}"
    if re.search(r"^#+ .*\n+(## |\Z)", FENCE.sub("code", page.body), re.MULTILINE):
        yield "a heading with nothing under it"
    if re.search(r"made a change to|landed (a fix: )?“", page.front["dek"]):
        yield f"an empty frame: {page.front['dek']}"
    named = " ".join(str(v) for n in page.story.get("notices", []) for v in n.values())
    for frame in page.frames():
        if (word := OPINION.search(frame)) and word[0] not in named:
            yield f"opinion: {frame}"
    added = [q.text for q in page.quotes() if q.section in ("From the Diff", "Background")]
    for text in added:
        if added.count(text) > 1:
            yield f"said twice: {text}"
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
    said = normal(re.sub(r"…( \(#\d+\))?\s+…", "", evidence.messages))
    bare = normal(re.sub(r"\(?\d+/(\d+|[nx])\)?|\(#\d+\)", "", evidence.messages, flags=re.I))
    for quote in page.quotes():
        totals["quotes"] += 1
        sources = [said, bare]
        if quote.path:
            name = f"{evidence.sha}{'^' * quote.is_old}:{quote.path}"
            sources = [normal(git(evidence.repo, "show", name) or "")]
        elif quote.section in ("dek", "Tested By"):
            sources.append(normal(evidence.diff or ""))
            # The revert of a merge goes by the title of what was merged.
            for target in page.front["reverts"]:
                sources.append(normal(git(evidence.repo, "log", "-1", "--format=%B", target) or ""))
        pieces = [normal(piece) for piece in re.split(r"\[(?:…|address|masked)\]", quote.text)]
        if not any(all(piece in source for piece in pieces) for source in sources):
            yield f"quote: {quote.text}"
    if evidence.diff is None:
        return
    for line in page.lines:
        if (
            not line.startswith((">", "- **", "### ", "- A new message", "The table leaves"))
            and "“" not in line
        ):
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
                names |= {normal(name) for name in aliases[row[1].lower()]}
    if rows and not names.intersection(map(normal, page.front["authors"][:1])):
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
        message = git(repo, "log", "-1", "--format=%B", sha).strip()
        bare = re.fullmatch(r'Revert "[^"]*"\s+This reverts commit \w+\.', message)
        if bare and not has_prose(page) and "No reason was" not in page.body:
            faults["revert"].append(f"{sha[:10]} no reason is quoted or stated absent")
    share = 100 * linked / len(reverts) if reverts else 100
    report("% of reverts linked", share, note=f"{linked} of {len(reverts)}", at_least=90)


def has_prose(page):
    quoted = page.story.get("run") or page.story.get("reason")
    return bool(quoted or page.story.get("subject_opens_run"))


def lost_paragraphs(page: Page, evidence: Evidence) -> list[str]:
    """The paragraphs of the messages that hold plain words, of which the page has under half."""
    if page.front.get("bot") or page.story.get("housekeeping"):
        return []
    shown = normal(page.shown)
    lost = []
    for paragraph in re.sub(r"(?s)<!--.*?-->", "", evidence.messages).split("\n\n")[1:]:
        lines = [line for line in paragraph.splitlines() if not BOILERPLATE.search(line.strip())]
        lines = [line for line in lines if len(re.findall(r"\b[a-z]+ ", line)) >= 5]
        if sum(normal(line) in shown for line in lines) * 2 < len(lines) and paragraph[0] != "*":
            lost.append(" ".join(lines))
    return lost


def measure(repo, pages, show_faults):
    faults, totals = defaultdict(list), Counter()
    aliases = read_aliases(repo)
    for page in pages:
        sha = page.front["sha"]
        evidence = Evidence(repo, sha)
        marked = [
            quote.text
            for quote in page.quotes()
            if not (quote.is_code or quote.path)
            and BOILERPLATE.search(re.sub("`[^`]*`", "", quote.text))
        ]
        faults["lost"] += [f"{sha[:10]} {text}" for text in lost_paragraphs(page, evidence)[:1]]
        faults["boilerplate"] += [f"{sha[:10]} {quote}" for quote in marked[:1]]
        faults["filler"] += [f"{sha[:10]} {fault}" for fault in filler_faults(page)]
        untraced = trace_faults(page, evidence, aliases, totals)
        faults["trace"] += [f"{sha[:10]} {fault}" for fault in untraced]
    revert_figures(repo, pages, faults)
    report("% of pages with boilerplate", 100 * len(faults["boilerplate"]) / len(pages), 0.1)
    report("% of pages with real prose", 100 * sum(map(has_prose, pages)) / len(pages))
    report("% of pages that may lack a paragraph", 100 * len(faults["lost"]) / len(pages))
    report("filler", len(faults["filler"]), 0)
    report("reverts with a hash unlinked or a reason untold", len(faults["revert"]), 0)
    checked = f"of {totals['quotes']} quotes and {totals['identifiers']} identifiers"
    report("untraceable", len(faults["trace"]), 0, checked)
    off = abs(totals["ours"] - totals["gits"]) / max(1, totals["gits"])
    report("% by which line totals are off", 100 * off, 0.5)
    for kind, found in faults.items() if show_faults else ():
        print(*(f"    {kind}: {fault[:300]}" for fault in found), sep="\n", end="\n" * bool(found))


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
            measure(repo, pages, options.verbose)


if __name__ == "__main__":
    main()
