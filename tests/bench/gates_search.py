"""Counts with the site's search, in a browser, what git counts: gates_search.py REPO [--commits N].

It tries 20 random paths and 20 random people, who count as authors and as co-authors.
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

from measure import ROOT, TRUNKCAST, report, run

sys.path.insert(0, str(ROOT / "tests/support"))
from browser import chromium  # noqa: E402
from harness import git  # noqa: E402

SAMPLE = 20
CO_AUTHOR = re.compile(r"^co-authored-by: *(.+?) *(<.*>)? *$", re.IGNORECASE | re.MULTILINE)


def credits(repo, revisions):
    """How many commits credit each person. A merge credits those of its branch."""
    counts = Counter()
    for line in git(repo, "log", "--first-parent", "--format=%H %P", revisions).splitlines():
        sha, *parents = line.split()
        told = ["--no-merges", f"{parents[0]}..{sha}"] if len(parents) > 1 else ["-1", sha]
        log = git(repo, "log", "--format=Co-authored-by: %an <%ae>%n%B", *told)
        people = [f"{name} {address or '<>'}" for name, address in CO_AUTHOR.findall(log)]
        mapped = git(repo, "check-mailmap", *people).splitlines() if people else []
        counts.update({person.partition(" <")[0] for person in mapped if "[bot]" not in person})
    return counts


def count_found(page, site, **query):
    page.goto(f"{site.as_uri()}/search.html?{urlencode(query)}")
    status = page.wait_for_selector(".status:not(:empty):not(:has-text('…'))").inner_text()
    stated = re.match(r"[\d,]+", status)
    return int(stated[0].replace(",", "")) if stated else 0


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("repo", type=lambda path: Path(path).resolve())
    parser.add_argument("--commits", type=int, default=1000)
    args, _ = parser.parse_known_args()
    repo, chance = args.repo, random.Random(0)
    day = git(repo, "log", "--first-parent", f"-{args.commits}", "--format=%cs").split()[-1]
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        run([TRUNKCAST, "publish", repo, "--no-audio", "--offline", "--since", day], Path(scratch))
        site, page = Path(scratch, "site"), browser.new_page()
        published = {path.stem for path in site.glob("commit/*.html")}
        trunk = git(repo, "rev-list", "--first-parent", "HEAD").split()
        oldest = max(at for at, sha in enumerate(trunk) if sha in published)
        revisions = f"{trunk[oldest + 1]}..HEAD" if oldest + 1 < len(trunk) else "HEAD"
        listing = ["--first-parent", "--format=", "--name-only", "--no-renames", revisions]
        paths = Counter(git(repo, "-c", "core.quotePath=false", "log", *listing).split("\n"))
        del paths[""]
        for name, counts, query in [
            ("paths", paths, lambda path: {"q": f'"./{path}"'}),
            ("people", credits(repo, revisions), lambda person: {"author": person}),
        ]:
            # The busiest is among them, since most have one commit.
            sample = {counts.most_common(1)[0][0]}
            sample |= set(chance.sample(sorted(counts), min(SAMPLE, len(counts))))
            found = {key: count_found(page, site, **query(key)) for key in sorted(sample)}
            wrong = [f"{key}: {n} of {counts[key]}" for key, n in found.items() if n != counts[key]]
            note = f"of {len(found)}, in {len(published):,} commits; " + "; ".join(wrong)
            report(f"{name} whose count in search is not git's", len(wrong), 0, note)


if __name__ == "__main__":
    main()
