"""How render keeps site/: what it rewrites, deletes and leaves alone."""

import os
import random
import re
import shutil

import pytest
from harness import snapshot
from links import broken_links
from record import Record, sha_of


@pytest.fixture
def record(tmp_path):
    record = Record(tmp_path / "publication")
    record.first = record.add_commit()
    record.add_episode("2026-03-03", [record.first, record.add_commit()])
    record.render()
    return record


def clean_bytes(record, *args):
    """What a first render makes of the same content."""
    twin = Record(record.path.parent / "twin")
    shutil.rmtree(twin.path)
    shutil.copytree(record.path, twin.path, ignore=shutil.ignore_patterns("site", ".trunkcast"))
    twin.render(*args, now="2031-01-01", env={"TZ": "Asia/Tokyo"})
    return snapshot(twin.site)


def test_nothing_is_touched_unless_its_bytes_change(record):
    before = record.touched()
    record.render()
    shutil.rmtree(record.cache)
    record.render()
    (record.cache / "rendered").write_bytes(b"\xff\x00junk\t\n" * 9)
    record.render()
    assert record.touched() == before
    assert clean_bytes(record, "--jobs", 1) == snapshot(record.site)


def test_a_deleted_or_damaged_file_is_written_again(record):
    good = snapshot(record.site)
    page = record.site / f"commit/{record.first}.html"
    status = page.stat()
    page.write_bytes(b"x" * status.st_size)
    os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
    shutil.rmtree(record.site / "area")
    (record.site / "style.css").unlink()
    record.render()
    assert snapshot(record.site) == good


def test_only_what_we_wrote_is_deleted(record):
    mine = [record.write(name, "mine") for name in ("site/CNAME", "site/commit/x.html", "outside")]
    with (record.site / ".trunkcast-files").open("a") as listing:
        listing.write(f"../outside\n{record.path}/outside\nindex.html\n")
    shutil.rmtree(record.content / "commits")
    record.render()
    assert all(path.read_text() == "mine" for path in mine)
    assert [path.name for path in (record.site / "commit").iterdir()] == ["x.html"]
    assert not (record.site / "author").exists()
    assert (record.site / "index.html").exists()


def test_a_symbolic_link_is_never_followed(record):
    elsewhere = record.path / "elsewhere"
    (record.site / "author").rename(elsewhere)
    (elsewhere / "front").write_text("mine")
    kept = snapshot(elsewhere)
    (record.site / "author").symlink_to(elsewhere)
    (record.site / ".staging.tc-new").symlink_to(elsewhere)
    (record.site / "index.html").unlink()
    (record.site / "index.html").symlink_to(elsewhere / "front")
    assert "site/author is a symbolic link" in record.render(status=1).stderr
    shutil.rmtree(record.content / "commits")
    record.render()
    assert snapshot(elsewhere) == kept
    assert not (record.site / "index.html").is_symlink()


@pytest.mark.parametrize(
    ("name", "data", "status", "cause"),
    [
        ("templates/html/index.html", "a\n{{#open}}", 2, "templates/html/index.html:2"),
        ("templates/html/404.html", "{{> 404}}", 2, "templates/html/404.html:1"),
        ("templates/html/_diffstat.html", "{{> _diffstat}}", 2, "_diffstat.html:1"),
        ("templates/html/kinds.ini", "fix", 2, "kinds.ini:1"),
        ("templates/static/audio/a.mp3", "", 1, "audio/a.mp3"),
        ("templates/static/commit", "", 1, "commit"),
        ("trunkcast.ini", "[site]\nlogo = absent.png", 2, "absent.png"),
        ("content/areas.json", "{", None, "areas.json:1"),
        ("content/episodes/2026-03-04.md", '{"title": }', None, "2026-03-04.md:1"),
    ],
)
def test_bad_input_leaves_the_last_good_site(record, name, data, status, cause):
    good = snapshot(record.site)
    record.add_commit(body="```diffstat\n+1 -1 a\n```")
    record.write(name, data)
    done = record.render(status=status)
    assert done.returncode in (1, 2)
    assert cause in done.stderr
    assert snapshot(record.site) == good


def test_a_folder_in_a_pages_place_leaves_the_last_good_site(record):
    good = snapshot(record.site)
    record.add_commit()
    (record.site / f"commit/{record.add_commit()}.html").mkdir()
    assert "is a folder" in record.render(status=1).stderr
    assert snapshot(record.site) == good


def test_one_new_commit_rewrites_few_files(tmp_path):
    record = Record(tmp_path)
    shas = []
    # With the 200th commit, every list gains a page as well.
    for _ in range(199):
        shas.append(record.add_commit(follows=shas[-1:]))
    for title in ("Before", "After"):
        before = record.touched()
        record.add_episode("2026-03-03", shas, draft=True, title=title)
        record.add_report("2026-W10", "2026-03-02", shas, draft=True)
        record.render()
        shas.append(record.add_commit(follows=shas[-1:]))
    changed = record.touched().items() - before.items()
    assert 10 < len(changed) <= 30, sorted(changed)


def change_something(record, chance):
    def some_commits(count):
        return [sha_of(chance.randint(1, record.count)) for _ in range(count)]

    day = chance.choice(["2026-01-31", "2026-03-01", "2026-03-03", "2026-03-31", "2026-04-01"])
    word = f"Word {chance.randrange(1000)}"
    body = f"[{word}](../commit/{some_commits(1)[0]}.html) [then](../episode/{day}.html)"
    page = chance.choice(sorted(record.content.glob("*/**/*.md")))
    relation = chance.choice(["reverts", "relands", "fixes", "follows"])
    chance.choice(
        [
            lambda: record.add_commit(day=day, body=body, **{relation: some_commits(1)}),
            lambda: record.add_commit(day=day, area=word, kind="security", authors=[word]),
            lambda: record.add_episode(day, some_commits(9), body, draft=chance.random() < 0.5),
            lambda: record.add_report("2026-W10", "2026-03-02", some_commits(9), body),
            lambda: record.add_release(f"v{chance.randrange(3)}", day, some_commits(9), body),
            lambda: record.edit(page, title=word, **{relation: some_commits(2)}),
            lambda: record.edit(page, **{chance.choice(["hidden", "dropped"]): True}),
            lambda: record.areas(spool=word),
            page.unlink,
        ]
    )()


def test_an_updated_site_is_the_same_as_a_new_one(record):
    chance = random.Random(1)
    for _ in range(93):
        record.add_commit()
    for _ in range(12):
        for _ in range(4):
            change_something(record, chance)
        record.render()
        assert snapshot(record.site) == clean_bytes(record)
    assert broken_links(record.site) == []


def test_the_link_checker_finds_what_is_broken(record):
    (record.site / f"commit/{record.first}.html").unlink()
    problems = broken_links(record.site, finished=False)
    assert any(problem.startswith("commits.xml") for problem in problems)
    assert any(problem.startswith("index.html") for problem in problems)


def test_an_area_without_commits_has_no_page_feed_or_row(repo, pub):
    repo.commit("Add the queue")
    pub.publish("--profile", "pytorch")
    assert (pub.content / "areas.json").read_text().count('"id"') > 1
    made = sorted((pub.site / "area").iterdir())
    assert [path.suffix for path in made] == [".html", ".xml"]
    for name in ("areas.html", "subscribe.html"):
        assert set(re.findall(r'area/([^"]+?)\.\w+"', (pub.site / name).read_text())) == {
            made[0].stem
        }


def test_a_file_name_that_looks_like_an_address_keeps_its_skip_link(repo, pub):
    repo.commit("Add the queue")
    pub.publish()
    pub.write("content/c# or what?.md", "# Why\n")
    pub.publish()
    text = (pub.site / "c# or what?.html").read_text()
    target = re.search(r'class="skip" href="#([^"]+)"', text)[1]
    assert f'<main id="{target}"' in text
