"""trunkcast api."""

import json

import pytest
from api_cases import EXPECTED, version
from harness import Publication, Repo, write


def changes(publication, *arguments):
    found = json.loads(publication.run("api", "--format", "json", *arguments).stdout)
    return [one for one in found if one["what"] not in ("requirement", "setting", "flag", "option")]


def lines(found):
    return sorted(f"{one['change']} {one['name']} {one['breaks'] or ''}".strip() for one in found)


def test_every_language_gives_its_changes_and_no_other(tmp_path):
    repo = Repo(tmp_path / "lark")
    repo.commit("Begin", version(0))
    sha = repo.commit("Change everything", version(1))
    found = changes(Publication(repo.path), "HEAD~1..HEAD")
    assert lines(found) == sorted(filter(None, EXPECTED.splitlines()))
    assert {one["commit"] for one in found} == {sha}
    assert changes(Publication(repo.path), "HEAD~1..HEAD", "--jobs", "1") == found
    default = next(one for one in found if one["name"] == "lark.config.connect")
    assert default.items() >= {"before": "timeout=30", "after": "timeout=5"}.items()
    assert (default["what"], default["path"]) == ("function", "lark/config.py")


def test_the_packages_of_a_go_application_are_its_insides(repo):
    repo.commit(
        "Begin", {"go.mod": "module example.org/lark\n", "gui/a.go": "package gui\nfunc A() {}\n"}
    )
    repo.commit("Drop A", {"gui/a.go": "package gui\nfunc B(b int) {}\n"})
    assert "removed gui.A source" in lines(changes(Publication(repo.path), "HEAD~1..HEAD"))
    repo.commit("Add a program", {"main.go": "package main\nfunc main() {}\n"})
    repo.commit("Drop B", {"gui/a.go": "package gui\n"})
    assert changes(Publication(repo.path), "HEAD~1..HEAD") == []


def test_a_module_whose_folder_moves_is_compared_with_itself(repo):
    source = "package x\nfunc F() {}\n"
    files = {"a/go.mod": "module example.org/lark\n", "a/x/x.go": source + "func G() {}\n"}
    repo.commit("Begin", files)
    repo.git("mv", "a", "b")
    repo.commit("Move it", {"b/x/x.go": source})
    assert list(lines(changes(Publication(repo.path), "HEAD~1..HEAD"))) == ["removed x.G source"]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("api") / "lark", origin="https://github.com/ada/lark")
    repo.commit(
        "Begin",
        {"lark/__init__.py": "", "lark/a.py": "def f(a): ...\n", "lark/b.py": "def g(): ...\n"},
    )
    repo.git("tag", "v1.0.0")
    repo.commit("Add a draft", {"lark/b.py": "def g(): ...\ndef draft(a): ...\n"})
    repo.breaking = repo.commit("Need b", {"lark/a.py": "def f(a, b): ...\n"})
    repo.commit("Allow c", {"lark/a.py": "def f(a, b, c='`<b>`'): ...\n"})
    repo.naming = repo.commit("Name the draft", {"lark/b.py": "def g(): ...\ndef final(a): ...\n"})
    repo.git("tag", "v2.0.0")
    repo.commit("Drop g", {"lark/b.py": "def final(a): ...\n"})
    return repo


def test_a_range_is_its_net_difference_with_the_commits_that_made_it(history):
    found = changes(Publication(history.path), "v1.0.0..v2.0.0")
    assert [(one["name"], one["commit"]) for one in found] == [
        ("lark.a.f", history.breaking),
        ("lark.b.final", history.naming),
    ]
    assert changes(Publication(history.path), "v2.0.0") == found
    assert lines(changes(Publication(history.path))) == ["removed lark.b.g source"]


def test_an_option_that_moved_and_then_went_has_the_commit_that_removed_it(repo):
    option = 'option(LARK_TLS "Use TLS" ON)\n'
    repo.commit("Begin", {"CMakeLists.txt": "project(lark)\n" + option})
    repo.commit("Move", {"CMakeLists.txt": "project(lark)\n", "cmake/tls.cmake": option})
    removal = repo.commit("Remove", {"cmake/tls.cmake": "# Always on.\n"})
    found = json.loads(Publication(repo.path).run("api", "HEAD~2..", "--format", "json").stdout)
    assert [(one["name"], one["commit"]) for one in found] == [("LARK_TLS", removal)]


def test_markdown_has_breaks_first_and_keeps_code_as_code(history):
    text = Publication(history.path).run("api", "v1.0.0..v2.0.0").stdout
    assert text.index("## Breaking changes\n\n### `lark.a`") < text.index("### `lark.b`")
    assert f"(https://github.com/ada/lark/commit/{history.breaking})" in text
    assert "  - before: `def f(a)`\n  - after: ``" in text and "c='`<b>`')" in text


def test_breaking_and_path_narrow_it(history):
    publication = Publication(history.path)
    assert len(changes(publication, "v1.0.0..", "--breaking")) == 2
    assert lines(changes(publication, "v1.0.0..", "--path", "./lark/a.py")) == [
        "signature lark.a.f source"
    ]
    assert '"lark/a"' in publication.run("api", "--path", "lark/a", status=2).stderr
    assert "No breaking change" in publication.run("api", "HEAD~3..HEAD~2", "--breaking").stdout
    assert "v9" in publication.run("api", "v9..", status=None).stderr


def test_check_fails_until_each_break_is_accepted(history, tmp_path):
    publication = Publication(tmp_path / "ci")
    check = ["api", "v1.0.0...main", "--repo", history, "--check"]
    said = publication.run(*check, status=1).stderr
    assert "signature lark.a.f" in said and "removed lark.b.g" in said
    write(publication.path / "accepted-breaks.txt", "removed lark.a.f\nlark.b.g\n")
    assert "lark.b.g" not in publication.run(*check, status=1).stderr
    write(tmp_path / "ours", "\ufeff# Ours\r\n\r\n  Signature  lark.a.f # why\r\nlark.b.g\r\n")
    publication.run(*check, "--accepted", tmp_path / "ours")
    assert "nowhere" in publication.run(*check, "--accepted", "nowhere", status=1).stderr


def test_what_cannot_be_read_gives_no_claim_and_is_named(tmp_path):
    repo = Repo(tmp_path / "lark")
    names = ("lark/__init__.py", "lark/huge.py", "lark/deep.py", "lark/torn.py", "lark/lost.py")
    repo.commit("Begin", {name: f"def f(a): return '{name}'\n" for name in names})
    repo.commit(
        "Spoil",
        {
            "lark/__init__.py": "\ufeffdef f(a):\r\n    return 1\r\n",
            "lark/huge.py": "a = 1\n" * 1_700_000,
            "lark/deep.py": "a = " + "[" * 10_000 + "]" * 10_000,
            "lark/torn.py": "def f(a, :\n    pass\n",
            "lark/lost.py": "def g(): ...\n",
            "lib/lark.rb": "def f; end\n",
            "lib/pool.rb": "def g; end\n",
            "spec/pool_spec.rb": "g\n",
        },
    )
    blob = repo.git("rev-parse", "HEAD:lark/lost.py")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    publication = Publication(repo.path)
    assert changes(publication, "HEAD~1..") == []
    done = publication.run("api", "HEAD~1..", "--check")
    for name in names[1:]:
        assert f"`{name}`" in done.stdout and f"{name} could not be read" in done.stderr
    assert done.stderr.count("Ruby") == 1 and ".rb" not in done.stderr
    assert "that changed: 2." in done.stdout and "__init__" not in done.stdout + done.stderr


def test_packaging_says_what_is_public_and_what_it_is_called(tmp_path):
    repo = Repo(tmp_path / "lark")
    (repo.path / "src/lark").mkdir(parents=True)
    (repo.path / "src/lark/song").symlink_to("../../song")
    install = "install(\n  DIRECTORY core/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lark)\n"
    packaging = {"pyproject.toml": '[project]\nname = "lark"\n', "CMakeLists.txt": install}
    code = {"core/a/b.h": "int b(int{});\n", "cored/c.h": "int c(int{});\n"}
    code["song/__init__.py"] = "def sing(a{}): ...\n"
    repo.commit("Begin", packaging | {"src/README.md": "Links.\n"})
    for more in ("", ", size_t"):
        repo.commit("Write", {path: text.format(more) for path, text in code.items()})
    found = lines(changes(Publication(repo.path), "HEAD~1.."))
    assert found == ["signature b source", "signature lark.song.sing source"]


def test_public_path_overrides_what_is_public(tmp_path):
    repo = Repo(tmp_path / "lark")
    repo.commit("Begin", {"include/a.h": "int a(void);", "core/b.h": "int b(void);"})
    repo.commit("Drop", {"include/a.h": "", "core/b.h": ""})
    write(tmp_path / "ours/updates.ini", "[scope]\npublic_path = ^core/\n")
    found = changes(Publication(repo.path), "HEAD~1..", "--profile", tmp_path / "ours")
    assert lines(found) == ["removed b source"]


def test_secrets_are_masked_and_held_commits_are_not_told(tmp_path):
    repo = Repo(tmp_path / "lark")
    token = "ghp_" + "a1B2" * 9
    repo.commit("Begin", {"lark/__init__.py": "def f(key=''): ...\n"})
    repo.commit("Set a key", {"lark/__init__.py": f"def f(key='{token}'): ...\n"})
    repo.commit("Quietly\n\nTrunkcast: skip\n", {"lark/hole.py": "def plug(): ...\n"})
    done = Publication(repo.path).run("api", "HEAD~2..")
    assert "`lark.f`" in done.stdout and "held back" in done.stderr
    assert token not in done.stdout and "hole" not in done.stdout
