"""What a withheld commit added does not show in the patches of later ones."""

import shutil

import pytest
from harness import Publication, snapshot

SECRETS = ("numbat", "quokka")
BODY = "".join(f"    step({n});\n" for n in range(20))


def grow(repo, message, text, path="src/core.c"):
    return repo.commit(message, {path: (repo.path / path).read_text() + text})


def history(repo, message="Check the length"):
    """Its lines become context, a hunk's function, and removed lines of a file that has moved."""
    repo.commit("Add the core", {"src/core.c": "start();\n" + BODY})
    quiet = grow(repo, message, f"numbat();\nint quokka_check(int length)\n{BODY}")
    grow(repo, "Add some waiting", "    wait();\n" * 4)
    inside = grow(repo, "Add a last step", "    finish();\n")
    path = repo.path / "src/core.c"
    repo.commit("Add a guard", {"src/core.c": path.read_text().replace("int q", "guard();\nint q")})
    repo.commit("Move the core", {"src/core.c": None, "src/heart.c": path.read_text()})
    text = (repo.path / "src/heart.c").read_text().replace("numbat();\n", "")
    repo.commit("Drop a call", {"src/heart.c": text})
    return quiet, inside


def leaks(*folders):
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [p.name for p in files if any(word.encode() in p.read_bytes() for word in SECRETS)]


def test_a_skipped_commit_leaves_other_hunks_alone(repo, pub):
    _, inside = history(repo, "Check the length\n\nTrunkcast: skip")
    pub.publish()
    assert not leaks(pub.content, pub.site, pub.cache)
    assert "+    finish();" in pub.commit(inside)[1]
    later = grow(repo, "Add a farewell", "    leave();\n", "src/heart.c")
    pub.publish()
    assert "+    leave();" in pub.commit(later)[1]
    assert not leaks(pub.content, pub.site, pub.cache)


@pytest.mark.parametrize("is_cached", [False, True])
def test_the_cache_makes_no_difference(repo, pub, tmp_path, is_cached):
    quiet, _ = history(repo)
    warm = Publication(tmp_path / "warm", repo)
    if is_cached:
        warm.publish()
        assert leaks(warm.content)
        shutil.rmtree(warm.content)
    for each in (pub, warm):
        each.configure(f"[source]\nwithhold = {quiet}\n")
        each.publish()
    assert not leaks(warm.content, warm.site)
    assert warm.snapshot() == pub.snapshot()


@pytest.mark.parametrize("way", ["withhold", "redact"])
def test_pages_that_showed_it_are_written_again(repo, pub, way):
    quiet, _ = history(repo)
    pub.publish()
    if way == "redact":
        pub.run("redact", quiet, "--no-audio")
        assert not leaks(pub.cache)
    else:
        pub.configure(f"[source]\nwithhold = {quiet}\n")
        pub.publish()
    assert not leaks(pub.content / "commits", pub.site / "commit")
    before = snapshot(pub.content / "commits")
    pub.write("templates/text/deep-dive.md", "Another layout\n")
    pub.publish()
    assert snapshot(pub.content / "commits") == before
