"""Scripted histories and all that they give, compared exactly. `make golden` rewrites it.

Each folder of tests/golden/ has a history.py, with `history(repo)`, the time of the run (NOW) and
the patterns of the pages to keep beside content/ (PAGES); it may have a trunkcast.ini.
"""

import difflib
import os
import runpy
import shutil

import pytest
from harness import ROOT, write

CASES = sorted(path.parent for path in ROOT.glob("tests/golden/*/history.py"))


def files(folder, patterns):
    found = {}
    for pattern in patterns:
        paths = [path for path in folder.glob(pattern) if path.is_file()]
        assert paths, f"nothing in {folder} matches {pattern}"
        found |= {str(path.relative_to(folder)): path.read_bytes().decode() for path in paths}
    return found


def differences(expected, made):
    return "".join(
        line
        for name in sorted(expected | made)
        for line in difflib.unified_diff(
            expected.get(name, "").splitlines(keepends=True),
            made.get(name, "").splitlines(keepends=True),
            f"expected/{name}",
            f"made/{name}",
        )
    )


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_a_history_gives_its_tree(case, repo, pub):
    script = runpy.run_path(case / "history.py")
    script["history"](repo)
    for settings in case.glob("trunkcast.ini"):
        shutil.copy(settings, pub.path)
    pub.publish(now=script["NOW"])
    made = files(pub.path, ["content/**/*", *(f"site/{page}" for page in script["PAGES"])])
    made["pages.txt"] = "".join(
        f"{path.relative_to(pub.site)}\n" for path in sorted(pub.site.rglob("*.html"))
    )

    if os.environ.get("TRUNKCAST_REWRITE_GOLDEN"):
        shutil.rmtree(case / "expected", ignore_errors=True)
        for name, text in made.items():
            write(case / "expected" / name, text)
    expected = files(case / "expected", ["**/*"])
    if made != expected:
        advice = "If this is meant, run `make golden` and read its diff."
        pytest.fail(f"{differences(expected, made)}\n{advice}", pytrace=False)
