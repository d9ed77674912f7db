"""What the code of a commit tells its users: one history, published once."""

import json
import shutil

import pytest
from harness import Publication, Repo

HEADER = "struct opts {{\n  int depth;\n{}}};\nint lark_open(const char *path{});\n"
CLIENT = '''"""A client.{}"""
from typing import Literal

def connect(timeout={}):
    """Connects."""

class Config:
    """Settings."""
    mode: Literal[{}] = "a"

class Queue:
    def push(self):
        """Adds a job to the end of the queue."""
        return {}
'''
SERVER = 'package main\n\ntype Config struct {{\n\tPort int `json:"port"`\n{}}}\n\n'
SERVER += "func load() {{\n\tmax := {}\n}}\n"
FLAGS = "import argparse\np = argparse.ArgumentParser()\np.add_argument({}, default=3)\n"
CMAKE = "cmake_minimum_required(VERSION {})\nset_target_properties(lark PROPERTIES SOVERSION {})\n"
CHECK = '#if OLD\n#error "OpenSSL {} or later required"\n#endif\n'
LONG = (
    "int lark_fly(const char *from, const char *to, {}long height, long speed, long wind, int b);\n"
)
GHOST = "\n\ndef ghost_example():\n    pass\n"
TIMEOUT = '\tReadTimeout int `json:"read_timeout"`\n'
ALL, FEWER = '"a", "b", "c"', '"a", "b"'
CRATE = '[package]\nname = "{}"\nrust-version = "{}"\n{}'
NEEDS = '\n[dependencies]\nlog = "0.4.1"\n'
RUBY = "class Perch\n  def quote\n    /'/\n  end\n\n  LIMIT = {}\nend\n"

START = {
    "Cargo.toml": CRATE.format("wren", "1.70", NEEDS),
    "src/lib.rs": "pub fn sing() {}\n",
    "tool/Cargo.toml": CRATE.format("tool", "1.70", "publish = false\n"),
    "sql/Cargo.toml": CRATE.format("sql", "1.70", ""),
    "lib/perch.rb": RUBY.format(1),
    "include/lark.h": HEADER.format("  int legacy;\n", ""),
    "include/fly.h": LONG.format(""),
    "pyproject.toml": '[project]\nname = "lark"\nrequires-python = ">=3.9"\n',
    "lark/__init__.py": "",
    "lark/client.py": CLIENT.format("", 30, ALL, 1),
    "lark/compat.py": "from lark.client import connect\n",
    "lark/jobs.py": 'def run():\n    """Runs."""\n',
    "lark/__main__.py": FLAGS.format('"--tries"'),
    "main.go": SERVER.format(TIMEOUT, 1),
    "CMakeLists.txt": CMAKE.format("3.7", "1.8"),
    "src/tls.c": CHECK.format("1.0.2a"),
}
STEPS = {
    "header": ("Tidy", {"include/lark.h": HEADER.format("", ", int mode")}),
    "long": ("Route", {"include/fly.h": LONG.format("int via, ")}),
    "default": ("Hurry", {"lark/client.py": CLIENT.format("", 5, ALL, 1)}),
    "ghost": ("Explain", {"lark/client.py": CLIENT.format(GHOST, 5, ALL, 1)}),
    "literal": ("Narrow", {"lark/client.py": CLIENT.format(GHOST, 5, FEWER, 1)}),
    "method": ("Count", {"lark/client.py": CLIENT.format(GHOST, 5, FEWER, 2)}),
    "shim": ("Sweep", {"lark/compat.py": None}),
    "move": (
        "Split",
        {"lark/_run.py": START["lark/jobs.py"], "lark/jobs.py": "from lark._run import run\n"},
    ),
    "alias": (
        "Rename option --tries to --attempts",
        {"lark/__main__.py": FLAGS.format('"--attempts", "--tries"'), "README.md": "Try.\n"},
    ),
    "title": ("Default max_body to 16 KiB", {"main.go": SERVER.format(TIMEOUT, 16)}),
    "setting": ("Simplify", {"main.go": SERVER.format("", 16)}),
    "least": (
        "Move on",
        {"CMakeLists.txt": CMAKE.format("3.18", "1.8"), "src/tls.c": CHECK.format("3.0.0")},
    ),
    "soversion": ("Prepare", {"CMakeLists.txt": CMAKE.format("3.18", "1.9")}),
    "new": ("Peek", {"include/peek.h": "int lark_peek(void);\nint lark_poke(void);\n"}),
    "unreleased": ("Stop peeking", {"include/peek.h": "int lark_poke(void);\n"}),
    "ruby": ("Bind", {"lib/lark.rb": "X = <<TEXT\ndef ghost\nTEXT\ndef real\n  1\nend\n"}),
    "quote": ("Widen", {"lib/perch.rb": RUBY.format(2)}),
    "example": ("Show", {"examples/song/Cargo.toml": CRATE.format("song", "1.70", "")}),
    "tool": (
        "Shift",
        {
            "Cargo.toml": CRATE.format("wren", "1.70", ""),
            "tool/Cargo.toml": CRATE.format("tool", "1.85", "publish = false\n" + NEEDS),
        },
    ),
    "crate": ("Follow", {"sql/Cargo.toml": CRATE.format("sql", "1.90", "")}),
    "held": ("Quiet\n\nTrunkcast: skip", {"include/poke.h": "int numbat(int a);\nint b(void);\n"}),
    "after held": ("Clean", {"include/poke.h": "int b(void);\n"}),
}


@pytest.fixture(scope="module")
def pub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notices")
    repo = Repo(folder / "lark")
    repo.commit("Start", START)
    repo.git("tag", "v1.0.0")
    made = Publication(folder / "publication", repo)
    made.shas = {name: repo.commit(*step) for name, step in STEPS.items()}
    made.publish()
    return made


@pytest.mark.parametrize(
    ("step", "wanted"),
    [
        (
            "header",
            ["Removes the field `opts.legacy`", "to `int lark_open(const char *path, int mode)`"],
        ),
        (
            "long",
            ["`int lark_fly(…, long height, …)` to `int lark_fly(…, int via, long height, …)`"],
        ),
        ("default", ["default of `lark.client.connect` from `timeout=30` to `timeout=5`"]),
        ("literal", ["`lark.client.Config.mode` from"]),
        ("shim", ["Removes the module `lark.compat`"]),
        ("title", ["default of max\\_body to 16 KiB"]),
        ("setting", ["Removes the setting `read_timeout`"]),
        ("least", ["Needs CMake 3.18 or later, up from 3.7", "Needs OpenSSL 3.0.0 or later"]),
        ("crate", ["The package in `sql` needs Rust 1.90 or later"]),
        ("soversion", ["SOVERSION from 1.8 to 1.9"]),
    ],
)
def test_a_break_is_a_notice(pub, step, wanted):
    front, body = pub.commit(pub.shas[step])
    above = body.split("\n## ")[0]
    assert "**Before you update**" in above and "trunk" not in above
    for words in wanted:
        assert words.replace("\\", "") in above.replace("\\", "")
    assert front["kind"] == "breaking"


@pytest.mark.parametrize("step", ["ghost", "method", "move", "alias", "new", "example", "tool"])
def test_what_still_works_is_no_notice(pub, step):
    front, body = pub.commit(pub.shas[step])
    assert front["kind"] != "breaking" and "Before you update" not in body
    assert "ghost_example" not in json.dumps(front) and "`ghost_example`" not in body


def test_an_alias_is_said_to_work(pub):
    assert "`--tries` | Renamed; the old name still works" in pub.commit(pub.shas["alias"])[1]


def test_an_edited_page_of_an_earlier_release_gains_its_changes(pub, tmp_path):
    older = Publication(shutil.copytree(pub.path, tmp_path / "older"), pub.repo)
    front, body = older.commit(pub.shas["header"])
    changes = front.pop("interface")
    front["title"] = "Corrected"
    older.commit_path(pub.shas["header"]).write_text(f"{json.dumps(front)}\n\n{body.lstrip()}")
    older.publish()
    front, text = older.commit(pub.shas["header"])
    assert len(changes) == 2 and (front["interface"], text) == (changes, body)
    assert "it was edited" in older.publish("--rewrite").stderr


def test_what_no_release_had_breaks_only_the_trunk(pub):
    front, body = pub.commit(pub.shas["unreleased"])
    assert "only those who follow the trunk" in body and front["kind"] != "breaking"


def test_a_method_is_named_with_its_class(pub):
    assert "Touches `Queue.push`" in pub.commit(pub.shas["method"])[1]


def test_a_language_that_is_not_read_is_named(pub):
    front, body = pub.commit(pub.shas["ruby"])
    assert "Its Ruby code was not read" in body and front["story"]["symbols"] == ["real"]


def test_a_quote_in_a_pattern_does_not_stretch_its_method(pub):
    assert "Perch.quote" not in pub.commit_path(pub.shas["quote"]).read_text()


def test_a_dependency_that_moves_is_not_removed(pub):
    assert "| `log` |" not in pub.commit(pub.shas["tool"])[1]


def test_a_held_commits_code_is_in_no_later_change(pub):
    assert "numbat" not in pub.commit_path(pub.shas["after held"]).read_text()


def test_api_lists_what_is_required_and_typed(pub):
    done = pub.run("api", "v1.0.0..HEAD", "--repo", pub.repo, "--format", "json", "--breaking")
    found = {(change["what"], change["name"]) for change in json.loads(done.stdout)}
    assert found >= {
        ("requirement", "CMake"),
        ("requirement", "SOVERSION"),
        ("setting", "read_timeout"),
    }
    assert ("flag", "--tries") not in found
    assert "Raised requirement `CMake`" in pub.run("api", "--repo", pub.repo).stdout
