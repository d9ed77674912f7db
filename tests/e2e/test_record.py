"""The rules of the record: see docs/record.md."""

import json
import shutil
import signal
import subprocess
import time

import pytest
from harness import TRUNKCAST, Publication, git, snapshot

MON, TUE, WED, THU, FRI = (f"2026-03-0{day}" for day in range(2, 7))
SUN, NEXT_MON, NEXT_TUE = "2026-03-08", "2026-03-09", "2026-03-10"
ORIGIN = "https://git.example.org/lark/larkspool"
WEEKLY = "[podcast]\nevery = week\n"
PROSE = "Monitors had to dequeue a job to inspect it. They can now read the head in place."


def evening(day):
    return f"{day}T22:00:00"


def covered(pub):
    return {day: pub.episode(day)[0]["commits"] for day in pub.episodes()}


def episode_path(pub, day):
    return pub.content / f"episodes/{day}.md"


def holds(pub, text):
    files = [path for folder in (pub.content, pub.site) for path in folder.rglob("*")]
    return [path.name for path in files if path.is_file() and text.encode() in path.read_bytes()]


def change_templates(pub):
    pub.write("templates/text/deep-dive.md", "A new layout.\n")
    pub.write("templates/text/phrases.ini", "[sign-off]\nsay = A new farewell.\n")


def clone(repo, path, *options):

    git(path.parent, "clone", "-q", "--bare", *options, f"file://{repo}", path)
    git(path, "remote", "set-url", "origin", ORIGIN)
    return path


@pytest.fixture
def week(repo):
    """A commit on each of Monday, Tuesday and Wednesday."""
    names = {MON: "lamp", TUE: "kettle", WED: "anchor"}
    return [repo.commit(f"Add the {name} queue\n\n{PROSE}", when=d) for d, name in names.items()]


def test_a_file_is_written_once(pub, week):
    pub.publish()
    before = snapshot(pub.content)
    change_templates(pub)
    shutil.rmtree(pub.cache)
    pub.publish()
    assert snapshot(pub.content) == before
    assert covered(pub) == {MON: week[:1], TUE: week[1:2], WED: week[2:]}


def test_a_day_without_commits_changes_nothing(pub, week):
    pub.publish(now=THU)
    before = pub.snapshot()
    pub.publish(now=FRI)
    assert pub.snapshot() == before


def test_deleted_files_come_back_as_they_were(pub, week):
    pub.publish()
    before = pub.snapshot()
    for doomed in ([MON], [TUE], [WED], [MON, TUE]):
        for day in doomed:
            episode_path(pub, day).unlink()
        pub.commit_path(week[1]).unlink()
        pub.publish()
        assert pub.snapshot() == before


def test_a_draft_follows_its_day_and_then_closes(pub, repo):
    first = repo.commit("Add the lamp queue", when=MON)
    pub.publish(now=evening(MON))
    draft, _ = pub.episode(MON)
    assert draft["draft"]
    assert draft["guid"] not in (pub.site / "feed.xml").read_text()
    second = repo.commit("Add the kettle queue")
    pub.publish(now=TUE)
    closed, _ = pub.episode(MON)
    assert (closed["draft"], closed["commits"]) == (False, [first, second])
    assert closed["guid"] == draft["guid"]


def test_closing_today_is_final(pub, repo):
    first = repo.commit("Add the lamp queue", when=MON)
    pub.publish("--close-today", now=evening(MON))
    closed = episode_path(pub, MON).read_bytes()
    assert not pub.episode(MON)[0]["draft"]

    late = repo.commit("Add the kettle queue")
    assert "next" in pub.publish(now=evening(MON)).stderr
    assert pub.commit_path(late)
    pub.publish(now="2026-03-01")  # a clock that went back
    assert json.loads((pub.content / "show.json").read_text())["closed_through"] == MON

    following = repo.commit("Add the anchor queue", when=WED)
    pub.publish()
    assert episode_path(pub, MON).read_bytes() == closed
    assert covered(pub) == {MON: [first], WED: [late, following]}
    assert "kettle" in pub.episode(WED)[1].split("---")[0]


def test_a_late_commit_of_a_quiet_day_adds_no_episode_to_the_past(pub, repo):
    repo.commit("Add the lamp queue", when=MON)
    repo.commit("Add the kettle queue", when=WED)
    pub.publish(now=THU)
    late = repo.commit("Add the anchor queue", when=TUE)
    following = repo.commit("Add the candle queue", when=THU)
    pub.publish()
    assert pub.episodes() == [MON, WED, THU]
    assert covered(pub)[THU] == [late, following]


def test_an_edited_draft_closes_as_it_stands(pub, repo):
    first = repo.commit("Add the lamp queue", when=MON)
    pub.publish(now=evening(MON))
    pub.edit(episode_path(pub, MON), body="My own words.\n")
    late = repo.commit("Add the kettle queue")
    following = repo.commit("Add the anchor queue", when=TUE)
    pub.publish()
    pub.publish("--rewrite")
    front, body = pub.episode(MON)
    assert (front["draft"], body) == (False, "My own words.\n")
    assert covered(pub) == {MON: [first], TUE: [late, following]}


def test_corrections_reach_open_episodes_only(pub, week):
    pub.publish(now=evening(WED))
    closed = episode_path(pub, TUE).read_bytes()
    for sha in week[1:]:
        pub.edit(pub.commit_path(sha), title="Teach monitors to peek")
    edited = pub.commit_path(week[2]).read_bytes()
    pub.publish(now=evening(WED))
    assert pub.commit_path(week[2]).read_bytes() == edited
    assert episode_path(pub, TUE).read_bytes() == closed
    front, body = pub.episode(WED)
    assert "Teach monitors to peek" in front["title"]
    assert "anchor" not in body


def test_a_hidden_commit_leaves_the_draft_and_its_count(pub, repo):
    shown = repo.commit("Add the lamp queue", when=MON)
    hidden = repo.commit("Add the kettle queue")
    pub.publish(now=evening(MON))
    pub.edit(pub.commit_path(hidden), hidden=True)
    pub.publish(now=evening(MON))
    front, body = pub.episode(MON)
    assert front["commits"] == [shown]
    assert "1 commit" in body
    assert "kettle" not in body


def test_reaching_back_adds_episodes_and_changes_none(pub, week):
    pub.publish("--since", WED)
    before = episode_path(pub, WED).read_bytes()
    pub.publish("--all")
    assert covered(pub) == {MON: week[:1], TUE: week[1:2], WED: week[2:]}
    assert episode_path(pub, WED).read_bytes() == before


def test_a_force_push_leaves_stubs_until_the_commits_return(pub, repo, week):
    pub.publish(now=evening(WED))
    before = snapshot(pub.content / "commits")
    closed = episode_path(pub, TUE).read_bytes()
    repo.git("reset", "-q", "--hard", week[0])
    assert "force-push" in pub.publish(now=evening(WED)).stderr
    front, body = pub.commit(week[2])
    assert front["dropped"]
    assert not any(word in f"{front}{body}" for word in ("anchor", "Ada", "Monitors", "spool"))
    assert not holds(pub, "anchor queue")
    assert pub.episodes() == [MON]

    repo.git("reset", "-q", "--hard", week[2])
    pub.publish(now=evening(WED))
    assert snapshot(pub.content / "commits") == before
    assert covered(pub)[WED] == week[2:]
    assert episode_path(pub, TUE).read_bytes() == closed


def test_a_force_push_spares_the_text_of_an_edited_page(pub, repo, week):
    pub.publish()
    pub.edit(pub.commit_path(week[2]), body="My own words.\n")
    repo.git("reset", "-q", "--hard", week[1])
    assert week[2] in pub.publish().stderr
    front, body = pub.commit(week[2])
    assert (front["dropped"], body) == (True, "My own words.\n")


def test_a_shallow_clone_adds_and_takes_nothing(pub, repo, week, tmp_path):
    pub.publish(now=evening(WED))
    before = snapshot(pub.content / "commits")
    revert = repo.commit(f'Revert "Add the lamp queue"\n\nThis reverts commit {week[0]}.')
    shutil.rmtree(pub.cache)
    pub.repo = clone(repo, tmp_path / "shallow", "--depth", "1")
    pub.publish("--offline", "--rewrite")
    assert before.items() <= snapshot(pub.content / "commits").items()
    assert covered(pub) == {MON: week[:1], TUE: week[1:2], WED: [week[2], revert]}
    assert pub.commit(revert)[0]["reverts"] == [week[0]]


def test_days_that_a_shallow_clone_missed_get_their_own_episodes(pub, repo, tmp_path):
    repo.git("remote", "add", "origin", ORIGIN)
    repo.commit("Add the lamp queue", when=MON)
    pub.publish(now=TUE)
    missed = repo.commit("Add the kettle queue", when=TUE)
    repo.commit("Add the anchor queue", when=THU)
    pub.repo = clone(repo, tmp_path / "shallow", "--depth", "1")
    pub.publish("--offline")
    assert pub.episodes() == [MON, THU]
    pub.repo = repo
    pub.publish()
    assert covered(pub)[TUE] == [missed]


def test_a_page_gains_its_diff_and_never_loses_it(pub, repo, week, tmp_path):
    shallow = pub.repo = clone(repo, tmp_path / "shallow", "--depth", "1")
    pub.publish("--offline")
    assert pub.commit(week[2])[0]["lacks"] == ["diff"]
    pub.repo = repo
    pub.publish()
    front, _ = pub.commit(week[2])
    assert "lacks" not in front
    assert front["files"] == 1

    whole = pub.commit_path(week[2]).read_bytes()
    shutil.rmtree(pub.cache)
    pub.repo = shallow
    assert 'would lack "diff"' in pub.publish("--offline", "--rewrite").stderr
    assert pub.commit_path(week[2]).read_bytes() == whole


def test_links_cross_runs_and_leave_the_older_page_alone(pub, repo):
    first = repo.commit("[spool][1/N] Split the journal writer (#405)", when=MON)
    cache = repo.commit("Cache DNS answers (#398)")
    pub.publish(now=TUE)
    before = snapshot(pub.content / "commits")
    second = repo.commit("[spool][2/N] Combine fsync calls (#412)", when=TUE)
    third = repo.commit("[spool][3/N] Flush batches on a timer (#413)")
    revert = repo.commit('Revert "Cache DNS answers (#398)" (#414)')
    fix = repo.commit(f'Close the journal on error\n\nFixes: {first[:12]} ("Split the journal")')
    pub.publish()
    assert before.items() <= snapshot(pub.content / "commits").items()
    assert pub.commit(second)[0]["follows"] == [first]
    assert pub.commit(third)[0]["follows"] == [second]
    assert pub.commit(revert)[0]["reverts"] == [cache]
    assert pub.commit(fix)[0]["fixes"] == [first]


def long_history(repo):
    """Eighty commits over eight days, in series, some reverting the one before."""
    stream = ""
    for i in range(80):
        subject = f"[spool][{i + 1}/N] Add queue {i} (#{i + 1})"
        if i % 7 == 6:
            subject = f'Revert "Add queue {i - 1} (#{i})"'
        message, text = f"{subject}\n\n{PROSE}\n", f"int queue_{i};\n"
        stream += (
            f"commit refs/heads/main\n"
            f"committer Ada Quill <ada@example.org> {1772409600 + i * 8640} +0000\n"
            f"data {len(message)}\n{message}"
            f"M 644 inline src/part{i % 5}/queue.c\ndata {len(text)}\n{text}\n"
        )
    repo.git("fast-import", "--quiet", input=stream)


def test_any_jobs_and_a_killed_run_give_the_same_bytes(pub, repo, tmp_path):
    long_history(repo)
    pub.publish("--jobs", "1")
    clean = pub.snapshot()
    moments = ["areas.json", "commits/*/*/03/*.md", "episodes/*.md", "reports/*.md"]
    for number, sign in enumerate(moments):
        other = Publication(tmp_path / f"killed{number}", repo)
        command = [TRUNKCAST, "publish", repo, "--no-audio", "--quiet", "--jobs", "4"]
        with subprocess.Popen(command, cwd=other.path, env=other.environment()) as process:
            while process.poll() is None and not any(other.content.glob(sign)):
                time.sleep(0.0005)
            process.send_signal(signal.SIGKILL)
        other.publish("--jobs", "4")
        assert other.snapshot() == clean


def test_a_withheld_commit_is_nowhere_until_it_is_released(pub, repo):
    before = repo.commit("Add the lamp queue", when=MON)
    secret = repo.commit("Check the kettle length", author="Wren Hush")
    after = repo.commit("Add the anchor queue")
    skipped = repo.commit("Check the candle length\n\nTrunkcast: skip")
    pub.configure(f"[source]\nwithhold = {secret[:10]}\n")
    pub.publish(now=TUE)
    for trace in (secret[:7], skipped[:7], "kettle", "candle", "Wren"):
        assert not holds(pub, trace)
    assert "2 commits" in pub.episode(MON)[1]

    pub.configure("")
    following = repo.commit("Add the mirror queue", when=TUE)
    pub.publish()
    assert covered(pub) == {MON: [before, after], TUE: [secret, following]}


def test_withholding_a_published_commit_takes_its_page_and_its_place_in_the_draft(pub, repo):
    repo.commit("Add the lamp queue", when=MON)
    secret = repo.commit("Check the kettle length")
    repo.commit("Add the anchor queue")
    pub.publish(now=evening(MON))
    pub.configure(f"[source]\nwithhold = {secret}\n")
    pub.publish(now=evening(MON))
    assert not holds(pub, secret[:7])
    assert not holds(pub, "kettle")


def test_withholding_an_edited_page_keeps_it_off_the_site(pub, week):
    pub.publish()
    pub.edit(pub.commit_path(week[1]), body="My own words.\n")
    pub.configure(f"[source]\nwithhold = {week[1]}\n")
    pub.publish()
    assert not (pub.site / f"commit/{week[1]}.html").exists()
    assert holds(pub, "My own words") == [f"{week[1]}.md"]


def test_delay_closes_no_day_whose_commits_wait(pub, week):
    pub.configure("[source]\ndelay = 2\n")
    pub.publish("--close-today", now=evening(WED))
    assert covered(pub) == {MON: week[:1]}
    assert not holds(pub, "kettle")
    pub.publish(now=FRI)
    assert covered(pub) == {MON: week[:1], TUE: week[1:2], WED: week[2:]}


def test_rewrite_keeps_to_its_days_and_spares_edits(pub, repo, week):
    edited = repo.commit("Add the candle queue", when=TUE)
    pub.publish()
    pub.edit(pub.commit_path(edited), body="My own words.\n")
    change_templates(pub)
    before, old = pub.snapshot(), pub.episode(TUE)[0]
    rewrite = ["--rewrite", "--since", TUE, "--until", TUE]

    said = pub.publish(*rewrite, "--dry-run").stdout
    assert pub.snapshot() == before
    assert f"Would rewrite content/episodes/{TUE}.md" in said
    assert week[1] in said
    assert week[0] not in said

    assert f"{edited}.md: it was edited" in pub.publish(*rewrite).stderr
    rewritten = [sha for sha in (*week, edited) if "A new layout" in pub.commit(sha)[1]]
    assert rewritten == [week[1]]
    assert [day for day in pub.episodes() if "A new farewell" in pub.episode(day)[1]] == [TUE]
    new = pub.episode(TUE)[0]
    assert all(new[key] == old[key] for key in ("guid", "date", "draft", "commits"))


def test_areas_are_learnt_once_and_only_added_to(pub, repo):
    for i in range(4):
        repo.commit(f"Add queue {i}", {f"spool/queue{i}.c": "int a;\n"}, when=MON)
        repo.commit(f"Add flag {i}", {f"cli/flag{i}.c": "int a;\n"})
    pub.publish(now=TUE)
    path = pub.content / "areas.json"
    learnt = json.loads(path.read_text())
    learnt["areas"][0]["name"] = "My own name"
    path.write_text(json.dumps(learnt))
    mine = path.read_bytes()
    repo.commit("Add one more queue", {"spool/more.c": "int a;\n"}, when=TUE)
    pub.publish(now=WED)
    assert path.read_bytes() == mine

    novel = repo.commit("Add a radio", {"radio/radio.c": "int a;\n"}, when=WED)
    pub.publish()
    areas = json.loads(path.read_text())["areas"]
    assert all(area in areas for area in learnt["areas"])
    added = [area["id"] for area in areas if area not in learnt["areas"]]
    assert added == [pub.commit(novel)[0]["area"]]


def test_a_weekly_show_has_one_episode_a_week(pub, repo, week):
    pub.configure(WEEKLY)
    pub.publish("--close-today", now=evening(WED))
    front, body = pub.episode(SUN)
    assert front["draft"]
    assert front["date"].startswith(WED)
    assert "the week of March 2" in body
    following = repo.commit("Add the candle queue", when=NEXT_MON)
    pub.publish()
    assert covered(pub) == {SUN: week, "2026-03-15": [following]}
    assert not pub.episode(SUN)[0]["draft"]


def test_switching_cadence_loses_and_doubles_nothing(pub, repo, week):
    pub.publish(now=evening(WED))
    pub.configure(WEEKLY)
    friday = repo.commit("Add the candle queue", when=FRI)
    monday = repo.commit("Add the mirror queue", when=NEXT_MON)
    pub.publish(now=evening(NEXT_MON))
    closed = {MON: week[:1], TUE: week[1:2], SUN: [week[2], friday]}
    assert covered(pub) == closed | {"2026-03-15": [monday]}

    pub.configure("")
    tuesday = repo.commit("Add the pebble queue", when=NEXT_TUE)
    pub.publish()
    daily = closed | {NEXT_MON: [monday], NEXT_TUE: [tuesday]}
    assert covered(pub) == daily
    pub.publish("--rewrite")
    assert covered(pub) == daily
    assert "the week of" in pub.episode(SUN)[1]


def test_a_correction_reaches_the_stories_that_link_the_page(pub, repo, week):
    repo.commit(f'Close the lamp queue\n\nFixes: {week[0][:12]} ("Add the lamp queue")', when=THU)
    pub.publish(now=evening(THU))
    assert "Add the lamp queue" in pub.episode(THU)[1]
    pub.edit(pub.commit_path(week[0]), title="Teach monitors to peek")
    pub.publish(now=evening(THU))
    assert "Teach monitors to peek" in pub.episode(THU)[1]
    pub.edit(pub.commit_path(week[0]), hidden=True)
    pub.publish(now=evening(THU))
    assert week[0] not in episode_path(pub, THU).read_text()


def test_closed_episodes_are_composed_again_without_a_redacted_commit(pub, repo, week):
    kept = repo.commit("Add the candle queue", when=WED)
    repo.commit(f"Close a queue\n\nFixes: {week[1][:12]}", when=THU)
    pub.publish()
    guid, untouched = pub.episode(WED)[0]["guid"], episode_path(pub, MON).read_bytes()
    assert "kettle" in pub.episode(THU)[1]
    for sha in week[1:]:
        pub.run("redact", sha, "--yes", "--repo", repo, "--no-audio")
    assert pub.episodes() == [MON, WED, THU]
    front, _ = pub.episode(WED)
    assert (front["guid"], front["draft"], front["commits"]) == (guid, False, [kept])
    assert episode_path(pub, MON).read_bytes() == untouched
    for trace in (week[1], week[2], "kettle", "anchor queue"):
        assert not holds(pub, trace)


def test_a_shallow_clone_leaves_a_draft_as_it_is(pub, repo, week, tmp_path):
    pub.publish(now=evening(WED))
    draft = episode_path(pub, WED).read_bytes()
    shutil.rmtree(pub.cache)
    pub.repo = clone(repo, tmp_path / "shallow", "--depth", "1")
    pub.publish("--offline", now=evening(WED))
    assert episode_path(pub, WED).read_bytes() == draft
