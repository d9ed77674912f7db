"""Publishes the newest commits of a repository and measures its weekly reports against git.

    gates_reports.py REPO [--commits 1000] [--profile NAME]

It reads only content/ and git, and shares no code with the writer.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gates_episodes import BOILERPLATE, FILLER, History, is_traceable, plain
from measure import TRUNKCAST, report, run

BUSY_WEEK = 20
COUNTED_HEADING = re.compile(r"^## (?:\d+\. )?(.+) \((\d+) commits?\b", re.MULTILINE)
CITATION = r"\]\(\.\./commit/([0-9a-f]{40})\.html\)"
SOURCE_FOLDERS = {"src", "lib", "source"}


def weeks_of(repo, count):
    """The first-parent hashes of each ISO week, from the Monday before the newest `count`."""
    log = subprocess.check_output(
        ["git", "-c", "core.warnAmbiguousRefs=false", "-C", repo, "log"]
        + ["--first-parent", "--format=%H %ct"],
        text=True,
    )
    rows = [line.split() for line in log.splitlines()]
    days = {sha: datetime.fromtimestamp(int(time), UTC).date() for sha, time in rows}
    oldest = days[rows[:count][-1][0]]
    since = oldest - timedelta(days=oldest.weekday())
    weeks = defaultdict(set)
    for sha, day in days.items():
        if day >= since:
            weeks[f"{day:%G-W%V}"].add(sha)
    return since, weeks


def publish(folder, repo, since, jobs, profile):
    options = ["-C", folder, "--quiet", "--jobs", jobs, "--profile", profile]
    run([TRUNKCAST, "pull", *options, "--repo", repo, "--offline", "--since", since])
    run([TRUNKCAST, "write", *options])
    return {path.stem: path.read_text() for path in Path(folder).glob("content/reports/*.md")}


def faults_of(text, hashes):
    """What does not add up in one report."""
    front, end = json.JSONDecoder().raw_decode(text)
    body = text[end:]
    if sorted(front["commits"]) != sorted(hashes):
        yield "its commits are not the week's first-parent list"
    if int(re.search(r"(\d+) commits? landed", body)[1]) != len(hashes):
        yield "its opening count is wrong"
    if sum(int(count) for _, count in COUNTED_HEADING.findall(body)) != len(hashes):
        yield "its categories and reverts do not add up"

    told = []
    for section in re.split(r"^(?=## )", body, flags=re.MULTILINE):
        if not re.match(r"## \d+\. ", section):
            continue
        name, count = COUNTED_HEADING.match(section).groups()
        links = re.findall(CITATION, section)
        if len(links) != int(count):
            yield f"{name} links {len(links)} of {count}"
        told += links
    if len(set(told)) != len(told) or not set(told) <= hashes:
        yield "a commit is told twice, or is another week's"


def unsound_words(history, text):
    """Quotations that their commits lack, filler and boilerplate."""
    for sha, quote in re.findall(CITATION + r"\):? “([^“”]*)”", text):
        if not is_traceable(history, {}, "quote", plain(quote), [sha]):
            yield f"{sha[:7]} does not say: {quote}"
    for found in (FILLER.search(re.sub("“[^”]*”|`[^`]*`", "", text)), BOILERPLATE.search(text)):
        if found:
            yield f"it has {found[0]}"


def other_share(text, total, project):
    """A category that is only the project's name or its source folder says no more than Other."""
    vague = SOURCE_FOLDERS | {"other", project.lower()}
    counts = COUNTED_HEADING.findall(text)
    return sum(int(count) for name, count in counts if name.lower() in vague) / total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--verbose", action="store_true", help="list each fault")
    args = parser.parse_args()
    repo = args.repo.resolve()
    since, weeks = weeks_of(repo, args.commits)
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        reports = publish(one, repo, since, 1, args.profile)
        again = publish(other, repo, since, 3, args.profile)

    faults = [f"{week}: has no report" for week in sorted(weeks.keys() - reports.keys())]
    for week, text in sorted(reports.items()):
        faults += [f"{week}: {fault}" for fault in faults_of(text, weeks[week])]
        if again.get(week) != text:
            faults.append(f"{week}: a second run gives other bytes")
    history = History(str(repo))
    words = [f"{week}: {f}" for week, text in reports.items() for f in unsound_words(history, text)]
    for fault in faults + words if args.verbose else ():
        print("   ", fault)
    report("faults of accounting", len(faults), 0, f"in {len(reports)} reports")

    report("untraceable quotations, filler and boilerplate", len(words), 0)

    busy = [week for week in reports if len(weeks[week]) >= BUSY_WEEK]
    shares = [other_share(reports[week], len(weeks[week]), repo.stem) for week in busy]
    if shares:
        note = f"over {len(busy)} weeks of {BUSY_WEEK} commits or more"
        report("Other, median % of a week", 100 * statistics.median(shares), 25, note)


if __name__ == "__main__":
    main()
