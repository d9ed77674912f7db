"""What pull reads of a commit: its text, its people and its diff."""

import pytest
from facts import all_facts, days, facts, files_holding, import_commits, pull
from harness import START, Publication, moment, snapshot

SECRET = "ghp_" + "a1B2" * 9
KEY_LINES = [f"{n:02}" + "Qk9HVVM" * 8 + "AAAAAA" for n in range(30)]
DASHES = "-" * 5


def private_key(lines):
    body = "\n".join(lines)
    return f"{DASHES}BEGIN RSA PRIVATE KEY{DASHES}\n{body}\n{DASHES}END RSA PRIVATE KEY{DASHES}\n"


def raw_commit(repo, author, message, header=b""):
    """Written directly, since `git commit` would repair it."""
    links = f"tree {repo.git('rev-parse', 'HEAD^{tree}')}\nparent {repo.head()}\n".encode()
    people = b"author %s 1772445600 +0000\ncommitter C <c@example.org> 1772445600 +0000\n" % author
    command = ["hash-object", "-t", "commit", "-w", "--stdin", "--literally"]
    sha = repo.git(*command, input=links + people + header + b"\n" + message)
    repo.git("update-ref", "HEAD", sha)
    return sha


def test_encodings_and_odd_objects(repo, pub):
    repo.commit("Start")
    author = b"Ren\xe9 Osk <rene@example.org>"
    declared = raw_commit(repo, author, b"Caf\xe9\n", b"encoding ISO-8859-1\n")
    undeclared = raw_commit(repo, b"Zo\xe9 <z@example.org>", b"Caf\xe9\n")
    unknown = raw_commit(repo, b"No Address", b"Plain\0te\xef\xbf\xbext\n", b"encoding NO-SUCH\n")
    nameless = raw_commit(repo, b"<nobody@example.org>", b"")
    pull(pub)
    assert (facts(pub, declared).message, facts(pub, declared).authors) == ("Café\n", ["René Osk"])
    assert facts(pub, undeclared).message == "Caf\ufffd\n"
    assert facts(pub, undeclared).authors == ["Zo\ufffd"]
    assert facts(pub, unknown).message.endswith("text\n")
    assert facts(pub, nameless).authors == []


def test_text_is_cleaned_and_otherwise_kept(repo, pub):
    typed = "use <pre> vector<T> & co __init__ {{ x }} {% y %s%n a | b\n"
    plain = repo.commit(typed)
    crlf = repo.commit("Drop x\r\n\r\nBREAKING CHANGE: gone\r\nCo-authored-by: Bo Li <b@x.org>\r\n")
    noisy = repo.commit("Log\n\n\x1b[31mred\x1b[0m\x08\n", {"a\nb\x1b.c": "\x1b[1mx\n"})
    pull(pub)
    assert facts(pub, plain).message == typed
    assert facts(pub, crlf).message.startswith("Drop x\n\nBREAKING CHANGE: gone\n")
    assert facts(pub, crlf).authors == ["Ada Quill", "Bo Li"]
    assert facts(pub, noisy).message == "Log\n\nred\n"
    ((path, file),) = facts(pub, noisy).files.items()
    assert path.isprintable() and file.patch == "@@ -0,0 +1 @@\n+x\n"


def test_no_secret_or_address_is_stored(repo, pub):
    files = {"a.env": f"TOKEN={SECRET}\n", f"{SECRET}.txt": "x\n", "key": private_key(KEY_LINES)}
    repo.commit(f"Use {SECRET}\n\nAsk ada@example.org.", files, author=f"{SECRET} <t@example.org>")
    changed = [*KEY_LINES[:15], KEY_LINES[15].lower(), *KEY_LINES[16:]]
    middle = repo.commit("Rotate", {"key": private_key(changed)}, author="x@example.org <x@y.org>")
    pull(pub)
    for text in (SECRET, "Qk9HVVM", "@example.org"):
        assert files_holding(pub.path, text) == []
    assert facts(pub, middle).authors == []
    assert (facts(pub, middle).added, facts(pub, middle).deleted) == (1, 1)


def test_merge_is_credited_to_its_branch(repo, pub):
    root = repo.commit("Start")
    repo.git("checkout", "-qb", "x")
    first = repo.commit("feat: x", {"x": "1\n"}, author="Bram Osk")
    repo.git("checkout", "-q", "main")
    moved_on = repo.commit("Go on", author="Eve Trunk", when="2026-03-01")
    repo.git("checkout", "-q", "x")
    sync = repo.merge("Merge main into x", "main", author="Sy Syncer")
    more = [repo.commit(f"Step {n}", {"x": f"{n}\n"}, author="Dov Ilmer") for n in (2, 3)]
    repo.git("checkout", "-q", "main")
    merge = repo.merge("Merge pull request #7 from u/x\n\nfeat: x", "x")
    pull(pub)
    assert list(days(pub)) == [root, moved_on, merge]
    told = facts(pub, merge)
    assert (told.pr, told.subject, list(told.files)) == (7, "feat: x", ["x"])
    assert told.authors == told.newcomers == ["Dov Ilmer", "Bram Osk"]
    assert [commit.sha for commit in told.branch] == [first, sync, *more]


def test_merge_of_three_parents(repo, pub):
    repo.commit("Start")
    for branch, author in (("a", "Bram Osk"), ("b", "Dov Ilmer")):
        repo.git("checkout", "-qb", branch, "main")
        repo.commit(f"Add {branch}", {branch: "1\n"}, author=author)
    repo.git("checkout", "-q", "main")
    merge = repo.merge("Merge a and b", "a", "b")
    pull(pub)
    told = facts(pub, merge)
    assert (told.parent_count, told.authors, told.added) == (3, ["Bram Osk", "Dov Ilmer"], 2)


def test_one_mailbox_under_like_names_is_credited_once(repo, pub):
    people = (
        "Bo Lindqvist <7+bolind@users.noreply.github.com>",
        "bolind <bolind@users.noreply.github.com>",
        "Cleo cv Varn <cleo.varn+git@work.example>",
        "Cleo Varn <cleo.varn@home.example>",
        "Dov Ilmer <me@dov.example>",
        "Rex Undone <me@rex.example>",
    )
    sha = repo.commit("Pair\n\n" + "".join(f"Co-authored-by: {who}\n" for who in people))
    pull(pub)
    credited = ["Bo Lindqvist", "Cleo cv Varn", "Dov Ilmer", "Rex Undone"]
    assert facts(pub, sha).authors[1:] == credited


def test_mailmap_is_the_one_at_the_tip(repo, pub):
    people = ("bo <Bo@Old.org>", "Bo Lindqvist <bo@new.org>", "Ada Quill <ada@home.org>")
    sha = repo.commit("Pair\n\n" + "".join(f"co-authored-by: {who}\n" for who in people) + "\nBye")
    pull(pub)
    assert facts(pub, sha).authors == ["Ada Quill", "bo", "Bo Lindqvist"]
    repo.commit("Map", {".mailmap": "Bo Lindqvist <bo@new.org> <bo@OLD.org>\n"})
    (repo.path / ".mailmap").write_text("Work Tree <ada.quill@example.org>\n")
    pull(pub)
    assert facts(pub, sha).authors == ["Ada Quill", "Bo Lindqvist"]


def test_names_at_one_address_and_newcomers(repo, pub):
    repo.commit("Long ago", author="Jonathan Öst <jo@x.org>", when="2024-01-01")
    expected = {
        "jost <jo@x.org>": (["Jonathan Öst"], []),
        "Jon Ost <jo@x.org>": (["Jonathan Öst"], []),
        "Jonathan Öst <other@x.org>": (["Jonathan Öst"], []),
        "zoe lind <z@x.org>": (["zoe lind"], ["zoe lind"]),
        "Zoë Lind <z@x.org>": (["Zoë Lind"], []),
        "Zoe Lind <z@y.org>": (["Zoë Lind"], []),
        "zl <z@x.org>": (["Zoë Lind"], []),
        "bram <z@x.org>": (["bram"], []),
        "zoe-lind <z@z.org>": (["Zoë Lind"], []),
        "@ZoeLind <z@w.org>": (["Zoë Lind"], []),
        "@jon <j@w.org>": (["jon"], []),
        "Mira Öst <jo@x.org>": (["Mira Öst"], []),
        "Tool One <noreply@x.org>": (["Tool One"], ["Tool One"]),
        "Tool <noreply@x.org>": (["Tool"], ["Tool"]),
    }
    shas = {who: repo.commit("Work", author=who, when="2026-03-02") for who in expected}
    pull(pub)
    found = {who: facts(pub, sha) for who, sha in shas.items()}
    assert {who: (c.authors, c.newcomers) for who, c in found.items()} == expected


def test_files_counts_and_renames(repo, pub):
    text = "".join(f"line {n}\n" for n in range(40))
    start = {"same.c": text.upper(), "alike.c": text, "gone": "a\nb\n", "was": "file\n", "run": "x"}
    repo.commit("Start", start)
    (repo.path / "run").chmod(0o755)
    files = dict.fromkeys(["same.c", "alike.c", "gone", "was"])
    files |= {"lib/same.c": text.upper(), "lib/like.c": text + "more\n", "was/now": "folder\n"}
    sha = repo.commit("Move", files | {"logo.png": b"\x89PNG\0\1"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{sha},vendor/lib")
    repo.git("commit", "-qm", "Pin")
    pull(pub)
    listed = facts(pub, sha).files.values()
    assert [(f.status, f.path, f.old_path, f.added, f.deleted, f.binary) for f in listed] == [
        ("D", "gone", None, 0, 2, 0),
        ("R", "lib/like.c", "alike.c", 1, 0, 0),
        ("R", "lib/same.c", "same.c", 0, 0, 0),
        ("A", "logo.png", None, 0, 0, 1),
        ("M", "run", None, 0, 0, 0),
        ("D", "was", None, 0, 1, 0),
        ("A", "was/now", None, 1, 0, 0),
    ]
    assert f"+Subproject commit {sha}" in facts(pub, repo.head()).files["vendor/lib"].patch


def test_huge_commits_are_bounded_with_true_totals(repo, pub):
    changes = [
        {"Cargo.lock": "pin\n" * 9000, "long.c": "x;\n" * 200_000, "z.c": "last\n"},
        {"wide.js": "y" * 5_000_000},
        {f"many/{n % 100}/{n}": "1\n" for n in range(20_000)},
    ]
    commits = [("Grow", moment(START), files) for files in changes]
    long, wide, many, wordy = import_commits(
        repo, [*commits, ("word " * 99_999, moment(START), {})]
    )
    pull(pub)
    lock, source, last = facts(pub, long).files.values()
    assert facts(pub, long).added == 209_001
    assert len(lock.patch) < 1100 < len(source.patch) < 50_000 and source.patch_cut
    assert last.patch == "@@ -0,0 +1 @@\n+last\n"
    assert facts(pub, wide).added == 1 and facts(pub, wide).files["wide.js"].patch is None
    told = facts(pub, many)
    assert (told.file_count, told.added, len(told.files)) == (20_000, 20_000, 3000)
    assert facts(pub, wordy).message.endswith("word …\n")


def loose_object(repo, revision):
    sha = repo.git("rev-parse", revision)
    return repo.path / ".git/objects" / sha[:2] / sha[2:]


def test_missing_blob_is_said_and_read_when_it_arrives(repo, pub):
    sha = repo.commit("Start", {"a": "1\n", "b": "1\n2\n"})
    blob = loose_object(repo, "HEAD:b")
    away = blob.rename(repo.path / "away")
    assert "lacks some file contents" in pull(pub)
    told = facts(pub, sha)
    assert (told.lacks_diff, told.added, told.files["a"].added) == (1, -1, 1)
    away.rename(blob)
    assert "lacks" not in pull(pub)
    assert (facts(pub, sha).lacks_diff, facts(pub, sha).added) == (0, 3)


@pytest.mark.parametrize("revision", ["HEAD~", "HEAD:a"])
def test_damaged_object_fails_the_run(repo, pub, revision):
    repo.commit("Start")
    repo.commit("Next", {"a": "1\n"})
    damaged = loose_object(repo, revision)
    damaged.unlink()
    damaged.write_bytes(b"not an object")
    assert "git fsck" in pull(pub, status=1)
    assert not pub.content.exists()


def test_cache_is_the_same_built_in_one_run_or_many(repo, pub, tmp_path):
    for n, author in enumerate(["bram <b@x.org>", "Bram Osk <b@x.org>", "bram <b@x.org>"]):
        repo.git("checkout", "-qB", "topic")
        repo.commit(f"Part {n}", {f"part{n}": "1\n"}, author=author)
        repo.git("checkout", "-qB", "main", *(["main"] if n else []))
        repo.commit(f"Trunk {n}", author=f"Person {n % 2}")
        if n:
            repo.merge(f"Merge part {n}", "topic")
        assert f"Indexed 2 new of {2 * n + 2}" in pull(pub, "--verbose")
    fresh = Publication(tmp_path / "fresh", repo)
    pull(fresh, "--jobs", "1")
    assert all_facts(fresh) == all_facts(pub)


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:9999].ljust(len(old), b"x")])
def test_damaged_cache_is_rebuilt(repo, pub, damage):
    repo.commit("Start")
    pull(pub)
    before, cache = all_facts(pub), pub.cache / "facts.sqlite"
    cache.write_bytes(damage(cache.read_bytes()))
    pull(pub)
    assert all_facts(pub) == before


def test_foreign_cache_is_rebuilt(repo, pub, tmp_path):
    other = Publication(tmp_path / "other", type(repo)(tmp_path / "elsewhere"))
    other.repo.commit("Unrelated", author="Bram Osk")
    pull(other)
    other.cache.rename(pub.cache)
    sha = repo.commit("Start", author="Bram Osk")
    pull(pub)
    assert list(days(pub)) == [sha] and facts(pub, sha).newcomers == ["Bram Osk"]


def test_run_with_nothing_new_leaves_the_cache_alone(repo, pub):
    repo.commit("Start")
    pub.publish()
    before = snapshot(pub.cache)
    pull(pub)
    assert snapshot(pub.cache) == before


def test_revert_finds_a_commit_older_than_the_days_by_any_name(repo, pub):
    repo.commit("Start", when="2025-01-01")
    repo.git("checkout", "-qb", "x")
    on_branch = repo.commit("Add retries")
    repo.git("checkout", "-q", "main")
    merge = repo.merge("Merge pull request #7 from u/x\n\nRetry on failure", "x")
    squashed = repo.commit("Add a timer (#8)")
    targets = {
        f'Revert "It"\n\nThis reverts commit {on_branch[:10]}.': [merge],
        'Revert "It"\n\nReverts acme/larkspool#7': [merge],
        'Revert "Add a timer"': [squashed],
        'Revert "Check the length"': [],
    }
    shas = [repo.commit(message, when="2026-03-02") for message in targets]
    pub.publish()
    assert [pub.commit(sha)[0]["reverts"] for sha in shas] == list(targets.values())
