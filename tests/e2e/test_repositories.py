"""Several repositories in one publication."""

import json
import re
import shutil

import pytest
from harness import Publication, Repo, git, read_page
from links import broken_links


@pytest.fixture
def lark(tmp_path):
    repo = Repo(tmp_path / "lark", origin="https://github.com/acme/lark")
    repo.start = repo.commit("Add the queue", {"src/queue.py": "def push(): pass\n"})
    repo.twelve = repo.commit(
        "Add retries to the queue (#12)", {"src/retry.py": "def again(): pass\n"}, when="2026-03-03"
    )
    repo.git("tag", "v1.0.0")
    return repo


@pytest.fixture
def wren(tmp_path):
    repo = Repo(tmp_path / "wren", origin="https://github.com/acme/wren")
    repo.start = repo.commit("Add the client", author="Bo Finch")
    repo.twelve = repo.commit(
        "Add a timeout to the client (#12)\n\nThis needs the retries of acme/lark#12 to work.",
        author="ada <ada.quill@example.org>",
        when="2026-03-03",
    )
    repo.git("tag", "v1.0.0")
    return repo


@pytest.fixture
def pub(tmp_path):
    return Publication(tmp_path / "news")


def sections(**repos):
    return "".join(f"[repo {name}]\nrepo = {repo}\n" for name, repo in repos.items())


def page(pub, mark, sha):
    return next(pub.content.glob(f"repos/{mark}/commits/*/*/*/{sha}.md"), None)


def told(pub):
    """Every reference that an episode covers, as often as one does."""
    return sorted(sha for day in pub.episodes() for sha in pub.episode(day)[0]["commits"])


def trunk(repo, mark):
    return [f"{sha}~{mark}".rstrip("~") for sha in git(repo, "rev-list", "HEAD").split()]


def site_text(pub):
    return "".join(p.read_text(errors="replace") for p in pub.site.rglob("*.*") if p.is_file())


def test_one_site_and_one_show_say_where_each_story_landed(pub, lark, wren):
    pub.publish(lark, wren)
    assert told(pub) == sorted(trunk(lark, "lark") + trunk(wren, "wren"))
    assert json.loads((pub.content / "show.json").read_text())["format"] == 2
    front, script = pub.episode("2026-03-03")
    assert json.loads((pub.content / "show.json").read_text())["name"] == "acme"
    assert re.fullmatch("lark 1.0.0, retries.*; wren: a timeout.*", front["title"])
    spoken = script.partition("\n---\n")[0]
    assert "[lark 1.0.0](../release/v1.0.0~lark.html)" in spoken
    assert "[wren 1.0.0](../release/v1.0.0~wren.html)" in spoken
    assert re.search(r"[Ii]n wren\b", spoken) and re.search(r"[Ii]n lark\b", spoken)
    report = read_page(pub.content / "reports/2026-W10.md")[1]
    assert f"[lark#12](../commit/{lark.twelve}~lark.html)" in report
    assert f"[wren#12](../commit/{wren.twelve}~wren.html)" in report

    dive = (pub.site / f"commit/{wren.twelve}~wren.html").read_text()
    assert "https://github.com/acme/wren/pull/12" in dive
    assert f'https://github.com/acme/wren/commit/{wren.twelve}"' in dive
    assert f'{lark.twelve}~lark.html">acme/lark#12<' in dive
    for own in ("repo/wren.html", "repo/wren.xml"):
        text = (pub.site / own).read_text()
        assert wren.twelve in text and "Add the queue" not in text
    assert broken_links(pub.site) == []

    before = pub.snapshot()
    assert "Nothing new" in pub.publish().stdout
    shutil.rmtree(pub.cache)
    shutil.rmtree(pub.content / "repos/wren/commits")
    pub.publish(wren, lark, "--jobs", "1")
    assert pub.snapshot() == before


def test_a_person_is_one_person_and_new_only_once(pub, lark, wren):
    pub.publish(lark, wren)
    front, _ = read_page(page(pub, "wren", wren.twelve))
    assert front["authors"] == ["Ada Quill"]
    assert "newcomers" not in front["story"]
    assert len(list(pub.site.glob("author/*.html"))) == 2


def test_a_revert_undoes_its_own_repositorys_number(pub, lark, wren):
    wren.commit("Revert the timeout (#13)\n\nReverts #12", {"src/spool/queue.c": "x\n"})
    pub.publish(lark, wren)
    report = read_page(pub.content / "reports/2026-W10.md")[1]
    reverts = report.partition("## Reverts")[2].partition("\n## ")[0]
    assert "wren#12" in reverts and "lark#12" not in reverts


def test_holds_are_a_repositorys_own_even_where_hashes_collide(pub, lark, tmp_path):
    fork = tmp_path / "fork"
    git(tmp_path, "clone", "-q", lark, fork)
    pub.configure(sections(lark=lark, fork=fork))
    pub.publish()
    both = trunk(lark, "lark") + trunk(fork, "fork")
    assert told(pub) == sorted(both)
    before = pub.snapshot()

    pub.configure(sections(lark=lark, fork=fork) + f"withhold = {lark.twelve[:10]}\n")
    pub.publish()
    assert told(pub) == sorted(set(both) - {f"{lark.twelve}~fork"})
    assert f"{lark.twelve}~fork" not in site_text(pub)
    assert f"{lark.twelve}~lark" in (pub.site / "episode/2026-03-03.html").read_text()
    assert broken_links(pub.site) == []
    fresh = Publication(tmp_path / "fresh")
    shutil.copy(pub.path / "trunkcast.ini", fresh.path)
    fresh.publish()
    assert "(redacted)" not in site_text(fresh)

    pub.configure(sections(lark=lark, fork=fork))
    pub.publish()
    assert pub.snapshot() == before


def test_hiding_withholding_and_redacting_reach_the_whole_site(pub, lark, wren):
    pub.publish(lark, wren)
    pub.edit(page(pub, "wren", wren.start), hidden=True)
    pub.configure(f"[source]\nwithhold = {lark.start}\n")
    pub.publish()
    pub.run("redact", wren.twelve[:9], "--yes", "--no-audio")
    text = site_text(pub)
    for secret in ("Add the client", "Add the queue", "timeout to the client", wren.twelve[:7]):
        assert secret not in text
    assert "retries to the queue" in text
    pub.publish()
    assert told(pub) == [f"{lark.twelve}~lark"]
    assert broken_links(pub.site) == []
    pub.configure("[source]\nwithhold = abcdef123\n")
    assert "no repository has" in pub.publish(status=2).stderr


def test_a_held_commit_is_not_quoted_by_another_repository(pub, lark, wren):
    quote = f'It needs {wren.twelve} ("Add a timeout to the client") first.'
    sha = lark.commit(f"Add a gauge\n\n{quote}")
    pub.publish(lark, wren)
    pub.configure(sections(lark=lark, wren=wren) + f"withhold = {wren.twelve}\n")
    pub.publish()
    text = site_text(pub)
    assert wren.twelve[:7] not in text and "timeout to the client" not in text
    assert "It needs (redacted)" in (pub.site / f"commit/{sha}~lark.html").read_text()


def test_a_hold_works_while_its_repository_is_unreachable(pub, lark, wren):
    held = wren.commit("Bound the buffer", {"src/b.c": "int marmalade_limit;\n"})
    later = wren.commit("Add a gauge", {"src/b.c": "int marmalade_limit;\nint gauge;\n"})
    settings = sections(lark=lark, wren=wren)
    pub.configure(settings)
    pub.publish()
    before = pub.snapshot()
    away = wren.path.rename(wren.path.with_name("away"))
    pub.configure("[source]\nwithhold = abcdef123\n" + settings)
    assert "no repository has" in pub.publish(status=2).stderr
    pub.configure(f"[source]\nwithhold = {held[:9]}\n" + settings)
    assert "kept off the site" in pub.publish().stderr
    assert "marmalade" not in site_text(pub)
    away.rename(wren.path)
    pub.publish()
    assert "marmalade" not in site_text(pub) and f"{later}~wren" in site_text(pub)
    pub.configure(settings)
    pub.publish()
    assert pub.snapshot() == before


def test_one_that_is_unreachable_is_a_warning_and_is_told_when_it_returns(pub, lark, wren):
    pub.configure(sections(lark=lark, wren=f"file://{wren}"))
    pub.publish(now="2026-03-04")
    lark.commit("Add a limit", when="2026-03-04")
    missed = wren.commit("Add a proxy", when="2026-03-04")
    away = wren.path.rename(wren.path.with_name("away"))
    assert "wren is left for a later run" in pub.publish(now="2026-03-05").stderr
    assert (pub.site / f"commit/{wren.twelve}~wren.html").exists()
    away.rename(wren.path)
    lark.commit("Add a gauge", when="2026-03-05")
    pub.publish(now="2026-03-06")
    assert f"{missed}~wren" in pub.episode("2026-03-05")[0]["commits"]
    assert told(pub) == sorted(trunk(lark, "lark") + trunk(wren, "wren"))


def test_gaining_renaming_and_losing_one_keep_every_address_and_guid(pub, lark, wren):
    def published():
        feeds = "".join(path.read_text() for path in pub.site.rglob("*.xml"))
        ids = re.findall(r"<(?:guid[^>]*|id|podcast:guid)>([^<]+)", feeds)
        return {*ids, *(name for name in pub.snapshot() if name.startswith("site/"))}

    pub.configure("[site]\nbase_url = https://example.org/news/\n")
    pub.publish(lark, now="2026-03-04")
    assert "another repository" in pub.publish(wren, status=2).stderr
    closed = (pub.content / "episodes/2026-03-03.md").read_bytes()
    steps = [
        sections(core=lark, wren=wren),
        sections(core=lark, client=wren),
        sections(client=wren),
        f"[source]\nrepo = {lark}\n",
    ]
    for day, settings in enumerate(steps, 4):
        before = published()
        lark.commit(f"Add gauge {day}", when=f"2026-03-0{day}")
        pub.configure("[site]\nbase_url = https://example.org/news/\n" + settings)
        pub.publish(now=f"2026-03-0{day + 1}")
        assert before - published() == set()
    assert told(pub) == sorted(trunk(lark, "") + trunk(wren, "wren"))
    assert (pub.content / "episodes/2026-03-03.md").read_bytes() == closed
    assert broken_links(pub.site, "https://example.org/news/") == []


def test_commands_that_print_need_no_record(pub, lark, wren):
    pub.configure(sections(lark=lark, wren=wren) + f"withhold = {wren.start}\n")
    for command in (["report", "2026-W10"], ["digest", "2026-03-03"]):
        text = pub.run(*command).stdout
        assert "[lark#12](https://github.com/acme/lark/pull/12)" in text
        assert "[wren#12](https://github.com/acme/wren/pull/12)" in text
        assert "Add the client" not in text
        assert "wren 1.0.0" in text
        assert "retries to" not in pub.run(*command, "--repo", "wren").stdout
    assert "from: lark wren" in pub.run("changelog", status=2).stderr
    notes = pub.run("changelog", "--repo", "wren", "--base-url", "https://example.org/").stdout
    assert "timeout" in notes and "Add the client" not in notes
    pub.publish()
    assert "Add retries" in pub.run("explain", lark.twelve[:8]).stdout
    assert "Add a timeout" in pub.run("explain", f"{wren.twelve}~wren").stdout
    assert "withheld" in pub.run("explain", wren.start, "--repo", wren, status=1).stderr
    assert (
        f"{wren.twelve}~wren.html" in pub.run("digest", "--base-url", "https://example.org/").stdout
    )


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[repo]\nrepo = x\n", "[repo NAME]"),
        ("[repo a]\nbranch = main\n", 'needs "repo ='),
        ("[repo a]\nrepo = x\ndelay = 2\n", 'trunkcast.ini:3: unknown key "delay"'),
        ("[repo a]\nrepo = x\n[Repo A]\nrepo = y\n", "set twice"),
        ("[github]\nrepo = a/b\n[repo a]\nrepo = x\n", "for one repository"),
    ],
)
def test_wrong_settings_are_named(pub, settings, complaint):
    pub.configure(settings)
    assert complaint in pub.publish(status=2).stderr


def test_triage_asks_the_forge_of_the_repository_that_is_named(pub, lark, wren):
    pub.configure(
        sections(lark=lark, wren=wren) + "kind = gitea\nurl = http://127.0.0.1:1/a/wren\n"
    )
    assert "GITEA_TOKEN" in pub.run("triage", "--repo", "wren", "--apply", status=2).stderr
