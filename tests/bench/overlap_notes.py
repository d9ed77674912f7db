"""Compares a release's notes with those that its maintainers wrote.

    overlap_notes.py REPO OLD..NEW FILE [--stop PATTERN] [--verbose]

FILE is theirs, as it stands at NEW, and is read up to the first line that matches --stop. An entry
is a list item. Two match if they cite the same number, or else share most of their words.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter

from measure import TRUNKCAST, report

MIN_SHARED_WORDS = 0.6


def words(text):
    return set(re.findall(r"[a-z0-9]+", re.sub(r"https?://\S+|\[\d+\]", "", text.lower())))


def their_entries(text, stop):
    """(text, numbers) pairs. A footnote such as "[4] = URL" lends its number to the entry."""
    notes = dict(re.findall(r"^ *\[(\d+)\] = \S*?(\d+)$", text, re.MULTILINE))
    end = re.search(stop, text, re.MULTILINE) if stop else None
    items = re.findall(r"^ ?[*o-] (.+(?:\n  +\S.*)*)", text[: end and end.start()], re.MULTILINE)
    for item in items:
        numbers = set(re.findall(r"/pull/(\d+)", item))
        numbers |= {notes[mark] for mark in re.findall(r"\[(\d+)\]", item) if mark in notes}
        yield " ".join(item.split()), numbers


def our_entries(markdown):
    """(section, text, numbers) for each entry but the highlights, which repeat some."""
    section = area = ""
    for line in markdown.splitlines():
        if line.startswith("### "):
            section, area = line[4:], ""
        elif line.startswith("#### "):
            area = line[5:]
        elif line.startswith("- ") and section != "Highlights":
            title = re.split(r" \(\[", line[2:])[0]
            scoped = title if ":" in title else f"{area} {title}"
            yield section, scoped, set(re.findall(r"\[#(\d+)\]", line))


def match(theirs, ours):
    """The index of our entry that is `theirs`, or None."""
    text, numbers = theirs
    for index, (_, _, cited) in enumerate(ours):
        if numbers & cited:
            return index
    own = words(text)
    shares = [len(own & words(title)) / len(own | words(title)) for _, title, _ in ours]
    return shares.index(max(shares)) if max(shares) >= MIN_SHARED_WORDS else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("repo", "range", "file"):
        parser.add_argument(name)
    parser.add_argument("--stop")
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    blob = f"{args.range.split('..')[1]}:{args.file}"
    text = subprocess.check_output(["git", "-C", args.repo, "show", blob], text=True)
    with tempfile.TemporaryDirectory() as folder:
        options = ["-C", folder, "--repo", args.repo, "--offline", "--quiet"]
        notes = subprocess.check_output([TRUNKCAST, "changelog", args.range, *options], text=True)

    theirs, ours = list(their_entries(text, args.stop)), list(our_entries(notes))
    matches = [match(entry, ours) for entry in theirs]
    missed = [entry for entry, found in zip(theirs, matches, strict=True) if found is None]
    extra = [entry for index, entry in enumerate(ours) if index not in matches]
    found = len(theirs) - len(missed)
    share = 100 * found / max(1, len(theirs))
    report("% of theirs in ours", share, at_least=85, note=f"{found} of {len(theirs)}")
    print(f"ours that they left out: {len(extra)} of {len(ours)}")
    print("  by section:", dict(Counter(section for section, _, _ in extra).most_common()))
    for text, _ in missed if args.verbose else ():
        print("  only theirs:", text[:150])


if __name__ == "__main__":
    main()
