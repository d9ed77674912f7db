"""One history in any of git's formats, and all that trunkcast says of it, but for hashes."""

import difflib
import json
import re
import shutil

from harness import Publication, Repo, git, write
from links import broken_links

HEADER = "int spool_push(int job);\nint spool_peek(void);\n"
BODY = "".join(f"int step_{number}(void);\n" for number in range(12))


def init(path, objects, refs, *options):
    """An older git knows no --ref-format, and ignores the variable."""
    env = {"GIT_DEFAULT_REF_FORMAT": refs}
    words = ["init", "-q", "-b", "main", "--template=", f"--object-format={objects}", *options]
    path.mkdir(parents=True, exist_ok=True)
    git(path, *words, env=env)
    return path


def make_history(folder, objects="sha1", refs="files"):
    """A repository with a remote, and its hashes by name."""
    repo = Repo(init(folder / "larkspool", objects, refs))
    repo.git("remote", "add", "origin", "https://github.com/lark/larkspool.git")
    first = {"include/spool.h": HEADER, "src/steps.c": BODY, "src/a": "", "logo.png": b"\0png"}
    first[".mailmap"] = "Cleo Marsh <cleo@example.org>\n"
    shas = {"start": repo.commit("Add the spool", first, when="2026-03-02")}
    repo.git("tag", "-am", "The first release, with a spool.", "v1.0.0")
    shas["retry"] = repo.commit("Retry a failed job", {"src/retry.c": "int tries = 3;\n"})
    moves = {"src/steps.c": None, "src/walk.c": BODY + "int last;\n", "src/a": None, "src/b": ""}
    shas["move"] = repo.commit("Rename the steps", moves, "cm <cleo@example.org>", "2026-03-03")
    repo.git("revert", "--no-edit", shas["retry"], when="2026-03-04")
    shas["revert"] = repo.head()
    repo.git("switch", "-qc", "topic")
    less = {"include/spool.h": "int spool_push(int job);\n"}
    shas["peek"] = repo.commit("feat!: remove spool_peek", less, "Bram Osk", "2026-03-05")
    repo.git("switch", "-q", "main")
    shas["merge"] = repo.merge("Merge branch 'topic'", "topic")
    repo.git("tag", "v2.0.0")
    message = (
        f"Fix the last step\n\nIt was lost in {shas['move']} by mistake.\n\nFixes: {shas['move']}"
    )
    shas["fix"] = repo.commit(message, {"src/walk.c": BODY}, when="2026-03-06")
    shas["secret"] = repo.commit("Guard the vault", {"src/vault.c": "int v;\n"}, when="2026-03-07")
    shas["gitlink"] = "5e" * (len(shas["fix"]) // 2)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{shas['gitlink']},vendor/clock")
    repo.git("commit", "-qm", "Add the clock as a submodule", when="2026-03-08")
    shas["submodule"] = repo.head()
    return repo, shas


def without_hashes(text, shas):
    """A whole hash and its seven digits get names. Any other part of one stays, and so differs."""
    for name, sha in shas.items():
        text = text.replace(sha, f"<{name}>")
        text = re.sub(rf"\b{sha[:7]}([0-9a-f]{{5}})?\b", f"<short {name}>", text)
    text = re.sub(r'"guid": "[-0-9a-f]*', "", text)  # made from the root's hash
    return re.sub(r'"(checksum|identity|held)":\s*\[?"[^"]*"|<!-- trunkcast: \w+ -->', "", text)


def all_that_is_said(folder, source, shas):
    """The record, the commits' pages and each command's answer. It also holds and redacts."""
    pub = Publication(folder, source)
    pub.configure(f"[source]\nwithhold = {shas['secret']}\n")
    pub.publish(*([] if str(source).startswith("file:") else ["--offline"]))
    said = {
        f"content/{path.relative_to(pub.content)}": path.read_text()
        for path in pub.content.rglob("*.md")
    }
    said |= {f"site/{path.name}": path.read_text() for path in pub.site.glob("commit/*.html")}
    assert shas["secret"] not in pub.commits()
    assert pub.commit(shas["revert"])[0]["reverts"] == [shas["retry"]]
    assert pub.commit(shas["move"])[0]["authors"] == ["Cleo Marsh"]
    assert broken_links(pub.site) == []

    commands = {
        "explain": ["explain", shas["fix"][:8]],
        "explain a parent": ["explain", shas["fix"] + "^"],
        "changelog": ["changelog"],
        "range": ["changelog", f"v1.0.0..{shas['merge']}"],
        "next": ["changelog", "--next-version"],
        "api": ["api", "v1.0.0...v2.0.0", "--format", "json"],
        "report": ["report", "--since", "2026-03-02", "--until", "2026-03-08"],
    }
    for name, words in commands.items():
        said[name] = pub.run(*words, "--offline").stdout
    assert [(it["name"], it["commit"]) for it in json.loads(said["api"])] == [
        ("spool_peek", shas["merge"])
    ]
    pub.run("redact", shas["move"], "--offline")
    assert not any("Rename the steps" in path.read_text() for path in pub.site.rglob("*.html"))
    return {without_hashes(name, shas): without_hashes(text, shas) for name, text in said.items()}


def assert_same(said, usual):
    assert said.keys() == usual.keys()
    changes = []
    for name, text in usual.items():
        changes += difflib.unified_diff(text.split("\n"), said[name].split("\n"), name, n=0)
    assert not changes, "\n".join(changes)


def check_deploys(pub, remote, env=None):
    """To an empty remote, then again from a fresh cache, and then with nothing to send."""
    pub.configure(f"[deploy]\nremote = {remote}\n")
    assert "Deployed to gh-pages" in pub.publish("--deploy", env=env).stdout
    shutil.rmtree(pub.cache)
    write(pub.content / "about.md", "All about the spool.\n")
    assert "Deployed to gh-pages" in pub.publish("--deploy", env=env).stdout
    assert "Nothing to deploy" in pub.run("deploy", env=env).stdout
    bare = ["--git-dir", remote]
    page = git(remote.parent, *bare, "show", "gh-pages:about.html")
    assert page == (pub.site / "about.html").read_text().strip()
    assert git(remote.parent, *bare, "rev-list", "--count", "gh-pages") == "1"
