"""usage: agreement.py TRUTH

Scores `trunkcast classify` against maintainers' own labels. TRUTH is a folder of SET.jsonl files
and their `score` program. Each set is in order of time: the profiles were tuned on its first 85%.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import TRUNKCAST, report

# A set's profile, its metric, the least that is acceptable and the aim.
SETS = {
    "pytorch-area": ("pytorch", "accuracy", 0.68, 0.74),
    "pytorch-paths": ("pytorch", "accuracy", 0.82, 0.88),
    "pytorch-kind": ("pytorch", "accuracy", 0.75, 0.81),
    "libgit2-kind": ("default", "accuracy", 0.68, 0.76),
    "vite-kind": ("default", "accuracy", 0.72, 0.77),
    "curl-news": ("default", "auc", 0.78, 0.84),
    "git-news": ("default", "auc", 0.81, 0.90),
}


def score(truth, profile, rows):
    with tempfile.TemporaryDirectory() as scratch:
        asked, answered = Path(scratch, "rows.jsonl"), Path(scratch, "answers.jsonl")
        asked.write_bytes(b"".join(rows))
        command = [TRUNKCAST, "classify", "-C", scratch, "--profile", profile]
        answered.write_bytes(subprocess.check_output(command, input=b"".join(rows)))
        figures = subprocess.check_output([sys.executable, truth / "score", asked, answered])
    return dict(figure.split("=") for figure in figures.decode().split())


def main(truth):
    for name, (profile, metric, least, aim) in SETS.items():
        rows = (truth / f"{name}.jsonl").read_bytes().splitlines(keepends=True)
        cut = len(rows) * 85 // 100
        tuned, untouched, whole = (
            score(truth, profile, part)[metric] for part in (rows[:cut], rows[cut:], rows)
        )
        note = f"first 85% {tuned}, last 15% {untouched}; the aim is {aim}"
        report(f"{name}, {metric}", float(whole), at_least=least, note=note)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
