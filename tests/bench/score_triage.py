"""Scores triage on labelled issues: score_triage.py ISSUES.jsonl [--profile NAME] [--misses]

A row is {"number", "title", "body", "truth": {"type"?, "labels"?}}. The issue is planned without
its labels and its `cc @...` lines, which follow from them. Every close, edit and transfer is
listed, to be judged by reading.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

from measure import TRUNKCAST, report

TYPES = ("bug", "feature", "question")
# Automation files these under the queues that triage knows.
QUEUE_OF = {
    "oncall: cpu inductor": "oncall: pt2",
    "oncall: distributed checkpointing": "oncall: distributed",
    "oncall: r2p": "oncall: distributed",
}


def plan(rows, profile):
    issues = [
        {key: row[key] for key in ("number", "title")}
        | {"body": re.sub(r"(?m)^cc @.*$", "", row["body"] or "")}
        for row in rows
    ]
    command = [TRUNKCAST, "triage", "--from", "-", "--profile", profile, "--format", "json"]
    done = subprocess.run(
        [*command, "--quiet"],
        input=json.dumps(issues),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def queues(labels):
    found = {QUEUE_OF.get(label, label) for label in labels if label.startswith("oncall: ")}
    return found - {"oncall: releng"} - ({"oncall: pt2"} if "oncall: export" in found else set())


def modules(labels):
    return {label for label in labels if label.startswith("module: ")}


def agreements(truth, answer):
    """Each question that the truth can answer, and whether the plan agrees with it."""
    if "type" in truth:
        yield "type", answer["type"] == truth["type"]
    if "labels" not in truth:
        return
    real, planned = truth["labels"], answer["add_labels"]
    yield "queue (or none)", bool(queues(real) & queues(planned) or queues(real) == queues(planned))
    # The rules give no module to an issue that goes to another team's queue.
    if modules(real) and queues(real) <= {"oncall: pt2"}:
        yield "a module in common", bool(modules(real) & modules(planned))


def macro_f1(pairs):
    def f1(kind):
        hits = sum(real == given == kind for real, given in pairs)
        return 2 * hits / max(1, sum((real == kind) + (given == kind) for real, given in pairs))

    return sum(map(f1, TYPES)) / len(TYPES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("issues", type=Path)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--misses", action="store_true", help="list each disagreement")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.issues.read_bytes().splitlines()]
    tallies, types = {}, []
    for row, answer in zip(rows, plan(rows, arguments.profile), strict=True):
        truth, name = row["truth"], f"#{row['number']} {row['title'][:100]}"
        for question, agrees in agreements(truth, answer):
            tallies.setdefault(question, []).append(agrees)
            if arguments.misses and not agrees:
                given = answer["type"], answer["add_labels"], answer["comment"]
                print(f"miss on {question}: {name}\n    real {truth}\n    plan {given}")
        if "type" in truth:
            types.append((truth["type"], answer["type"]))
        for action in ("close", "body", "transfer"):
            if answer[action]:
                print(f"to read, {action}: {name}")
    for question, marks in tallies.items():
        note = f"{sum(marks)} of {len(marks)}"
        report(question, sum(marks) / len(marks), at_least=0.65, note=note)
    report("questions that the file can answer", len(tallies), at_least=1)
    if types:
        report("type, macro-F1", macro_f1(types))


if __name__ == "__main__":
    main()
