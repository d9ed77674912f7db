"""What the host says: see docs/episodes.md."""

import json
import re
import shutil

from harness import ROOT

FRI, MON, TUE = "2026-02-27", "2026-03-02", "2026-03-03"
BOT = "dependabot[bot]"
BATCHING = (
    "The journal writer called fsync once per record, so a burst of small jobs stalled the whole "
    "queue. Records now collect in a batch that is flushed when it is full or after 5 ms. A job is "
    "acknowledged only once its batch is on disk."
)


def script(pub, day):
    """What is spoken, without its links."""
    spoken = pub.episode(day)[1].split("\n---\n")[0]
    return re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", spoken)


def chapters(pub, day):
    return re.findall(r"^## (.*)", script(pub, day), re.MULTILINE)


def quotes(pub, day):
    return re.findall(r"^> (.*)", script(pub, day), re.MULTILINE)


def source(name, text="int a;\n"):
    return {f"src/spool/{name}.c": text}


def bump(repo, name, when=None):
    message = f"Bump {name} from 1.0.0 to 1.0.1\n\nBumps {name}. The new version is much faster."
    return repo.commit(message, {"package-lock.json": name}, author=BOT, when=when)


def test_a_full_show(pub, repo):
    repo.commit("Start", {"README.md": "x\n"}, author="Bram Osk", when="2026-02-26")
    repo.commit("Add a licence", {"LICENSE": "x\n"}, author="Cleo Varn")
    cache = repo.commit("Cache DNS answers (#398)", source("dns"), author="Rex Undone", when=FRI)
    repo.commit("[spool][1/N] Split the journal writer (#405)", source("journal"), when=MON)
    repo.commit(
        f"[spool][2/N] Combine fsync calls in the journal writer (#412)\n\n## Summary\n{BATCHING} "
        "This makes the journal 3x faster on one disk.\n\n## Test Plan\nmake check",
        source("journal", "int b;\n") | {"tests/test_batch.c": "int a;\n"},
        when=TUE,
    )
    peek = "Monitors had to dequeue a job to inspect it. They can now read the head in place."
    lead = repo.commit(f"[spool] Add peeking (#414)\n\n{peek}", source("peek"), author="Cleo Varn")
    repo.commit(
        "fix(cli): quote names in the trace (#413)", {"src/cli/args.c": "1"}, author="Bram Osk"
    )
    repo.commit("[spool] Fix a leak in replay (#415)", source("replay"), author="Dov Ilmer")
    reason = "It broke the arm64 build on every machine that we tried."
    repo.commit(
        f'Revert "Cache DNS answers (#398)"\n\nThis reverts commit {cache}.\n\n{reason}',
        source("dns", None),
    )
    bump(repo, "left-pad")
    bump(repo, "right-pad")
    pub.publish()

    front, body = pub.episode(TUE)
    said = script(pub, TUE)
    assert front["lead"] == lead
    assert front["title"] == "larkspool: peeking in `spool`, and a fix for a leak in replay"
    assert "Tuesday, March 3" in said
    assert "7 commits" in said
    assert chapters(pub, TUE)[1] == "spool: Combine fsync calls in the journal writer"
    assert quotes(pub, TUE)[1].startswith(BATCHING[:150])
    assert {peek, reason} <= set(quotes(pub, TUE))
    assert "3x faster" in said
    assert "“Split the journal writer”, which landed the day before" in said
    assert "“Cache DNS answers”, which had landed on Friday" in said
    assert "Rex" not in said
    assert re.search(r"“Fix a leak in replay”\.\s+[^.]*Dov Ilmer", said)
    assert "2 dependency updates" in said
    assert "much faster" not in body
    assert front["mentions"][-1] == cache
    notes = re.findall(r"commit/(\w+)\.html", body.split("\n---\n")[1])
    assert sorted(notes) == sorted(front["commits"])


def test_what_breaks_opens_the_show(pub, repo):
    repo.commit("Start", when=MON)
    repo.commit(f"Add batches to the journal\n\n{BATCHING}", source("journal"), when=TUE)
    warning = "the queue file must be converted before the daemon starts again."
    breaking = repo.commit(f"feat!: change the queue format\n\nBREAKING CHANGE: {warning}")
    pub.publish()
    assert pub.episode(TUE)[0]["lead"] == breaking
    assert chapters(pub, TUE)[0].startswith("Before you update")
    assert script(pub, TUE).count(warning[4:]) == 1


def test_work_reverted_the_same_day_is_told_only_as_a_revert(pub, repo):
    repo.commit("Add the lamp queue", when=TUE)
    doomed = repo.commit(f"Add batches\n\n{BATCHING}", source("journal"), author="Rex Undone")
    repo.commit(f'Revert "Add batches"\n\nThis reverts commit {doomed}.', source("journal", None))
    pub.publish()
    said = script(pub, TUE)
    assert "“Add batches”, which had landed earlier the same day." in said
    assert "Rex" not in said
    assert not quotes(pub, TUE)
    assert doomed in pub.episode(TUE)[0]["stories"]


def test_a_reason_that_cannot_be_quoted_is_not_called_missing(pub, repo):
    doomed = repo.commit("Add batches", source("journal"), when=MON)
    why = f"This reverts commit {doomed}, which broke CI:\nhttps://ci.example.org/run?id=7"
    revert = repo.commit(f'Revert "Add batches"\n\n{why}', source("journal", None), when=TUE)
    pub.publish()
    report = (pub.content / "reports/2026-W10.md").read_text()
    for text in (script(pub, TUE), report, pub.commit_path(revert).read_text()):
        assert "Add batches" in text
        assert not re.search("No reason|say why|told why|explain it|an explanation", text)


def test_the_host_claims_no_order_of_quotes_and_no_common_work():
    book = (ROOT / "templates/text/phrases.ini").read_text()
    said = "\n".join(re.findall("^(?:say|and) = .*", book, re.MULTILINE))
    assert not re.search("Skipping|further on|goes on|Later, it|same work|first contribution", said)


def test_first_releases_of_packages_share_a_sentence(pub, repo):
    names = ("core", "ui")
    repo.commit("Start", {f"{n}/package.json": f'{{"name": "{n}"}}' for n in names}, when=MON)
    repo.git("tag", "v1.0.0")
    repo.commit("feat!: drop the old queue", {f"{n}/a.js": "1\n" for n in names}, when=TUE)
    repo.commit("feat!: drop the old journal", source("journal"))
    for tag in ("v2.0.0", "core-v0.1.0", "ui-v0.1.0"):
        repo.git("tag", tag)
    pub.publish()
    said = script(pub, TUE)
    assert said.count("before you upgrade") == 1
    assert re.search(r"Also out are (core|ui) 0.1.0 and (core|ui) 0.1.0\.", said)


def test_quiet_days_and_bots_are_not_padded(pub, repo):
    repo.commit("Add the lamp queue", when=FRI)
    repo.commit("Add the kettle queue", when=MON)
    bump(repo, "left-pad", when=TUE)
    bump(repo, "right-pad")
    pub.publish()
    assert "Friday" in script(pub, MON)
    assert len(script(pub, MON).split()) < 60
    assert pub.episode(TUE)[0]["title"] == "larkspool: 2 dependency updates"
    assert len(script(pub, TUE).split()) < 25
    assert not chapters(pub, TUE)


def test_a_day_of_500_commits_is_still_a_short_show(pub, repo):
    stream = ""
    for i in range(500):
        message = f"Fix queue {i % 400}\n\n{BATCHING.replace('queue', f'queue {i}')}\n"
        stream += (
            f"commit refs/heads/main\n"
            f"committer Person {i % 40} <p{i % 40}@example.org> {1772496000 + i} +0000\n"
            f"data {len(message)}\n{message}M 644 inline src/queue.c\ndata 4\n{i:03}\n\n"
        )
    repo.git("fast-import", "--quiet", input=stream)
    pub.run("pull", "--repo", repo)
    pub.run("write")
    front, body = pub.episode(TUE)
    assert 300 <= len(script(pub, TUE).split()) <= 1000
    assert f"{500 - len(front['stories'])} fixes" in script(pub, TUE)
    assert len(set(re.findall(r"commit/(\w+)\.html", body.split("\n---\n")[1]))) == 500


def test_a_quotation_ends_before_code_and_never_skips_it(pub, repo):
    before = "The reader trusted a length that any client was free to choose."
    code = "It computed `end = buf[i] + len` and never looked back at the limit."
    repo.commit(f"Check lengths\n\n{before} {code} Nothing else changes for anyone.", when=TUE)
    pub.publish()
    assert quotes(pub, TUE) == [before]


def test_a_term_is_explained_once_a_week(pub, repo):
    pub.configure("[source]\nprofile = mine\n")
    pub.write(
        "templates/profiles/mine/glossary.ini",
        "[ZQL]\nstands_for = zig queue language\nmeans = It selects jobs.\n",
    )
    days = [MON, TUE, "2026-03-08", "2026-03-10"]
    for day in days:
        repo.commit(f"Extend ZQL on {day}", when=day)
        pub.publish("--close-today", now=day + "T23:00:00")
    explained = [day for day in days if "zig queue language" in script(pub, day)]
    assert explained == [MON, "2026-03-10"]
    assert pub.episode(MON)[0]["terms"] == ["ZQL"]


def test_other_peoples_text_stays_text(pub, repo):
    subject = "Use <pre> & {{say:greeting}} in [a](b) and __init__"
    repo.commit(f"{subject}\n\n{BATCHING}", author="*Star* _Line_", when=TUE)
    pub.publish()
    page = (pub.site / f"episode/{TUE}.html").read_text()
    assert "&lt;pre&gt; &amp; {{say:greeting}} in [a](b) and __init__</a>" in page
    assert "*Star* _Line_" in page


def test_wordings_take_turns(pub, repo):
    days = [f"2026-03-0{day}" for day in range(1, 7)]
    for day in days:
        repo.commit("Add the lamp queue", when=day)
    pub.publish()
    for place in (0, -1):
        assert len({re.split(r"[.!] ", script(pub, day).strip())[place] for day in days}) == 6


def test_every_slot_that_varies_has_six_wordings():
    slots = re.split(r"^\[", (ROOT / "templates/text/phrases.ini").read_text(), flags=re.MULTILINE)
    counts = [slot.count("\nsay = ") for slot in slots[1:]]
    assert sum(count >= 6 for count in counts) > 30
    assert all(count == 1 or count >= 6 for count in counts)


def test_a_mistake_in_the_phrase_book_is_named_before_anything_is_written(pub, repo):
    repo.commit("Add the lamp queue")
    for book, named in [
        ("[greeting]\nsay = Hello\nsai = Hi\n", "phrases.ini:3"),
        ("[greeting]\nsay = {{#open}}\n", "phrases.ini:2"),
        ("[greeting]\nsay = {{say:nothing}}\n", "nothing"),
    ]:
        pub.write("templates/text/phrases.ini", book)
        assert named in pub.publish(status=2).stderr
        assert not pub.commits()


def test_a_revert_of_a_revert_goes_by_the_name_of_the_work(pub, repo):
    work = repo.commit("Cache DNS answers", source("dns"), when=MON)
    title = 'Revert "Cache DNS answers"'
    revert = repo.commit(f"{title}\n\nThis reverts commit {work}.", source("dns", None), when=TUE)
    repo.commit(f'Revert "{title}"\n\nThis reverts commit {revert}.', source("dns"))
    pub.publish()
    said = script(pub, TUE)
    assert "brings back “Cache DNS answers”" in said
    assert re.search("which had landed the day before. (It has since|That one is already)", said)


def test_one_authors_run_of_commits_is_one_story(pub, repo):
    for name in (
        "lamp",
        "kettle",
        "anchor",
        "candle",
        "mirror",
        "pebble",
        "ribbon",
        "saddle",
        "tent",
    ):
        repo.commit(f"wheel: Add the {name} library", {f"wheel/{name}.c": "int a;\n"}, when=TUE)
    pub.publish()
    front, _ = pub.episode(TUE)
    assert sorted(front["stories"]) == sorted(front["commits"])
    assert script(pub, TUE).count("library") < 9


def test_a_page_cut_down_by_hand_still_makes_an_episode(pub, repo):
    sha = repo.commit(f"Add batches\n\n{BATCHING}", when=TUE)
    pub.publish(now=TUE + "T22:00:00")
    front, _ = pub.commit(sha)
    kept = {key: front[key] for key in ("format", "type", "date", "day", "sha", "checksum")}
    pub.commit_path(sha).write_text(json.dumps(kept | {"title": "Mine"}) + "\n\nMy words.\n")
    pub.publish()
    assert "“Mine”" in script(pub, TUE)
    assert not quotes(pub, TUE)


def test_a_guessed_kind_is_not_stated(pub, repo):
    repo.commit("Start", when=MON)
    sha = repo.commit("vector<T> & co", when=TUE)
    pub.publish()
    assert pub.commit(sha)[0]["story"]["guessed_kind"] == "fix"
    assert "fix" not in script(pub, TUE)


def test_a_hash_is_not_read_out_for_want_of_a_message(pub, repo):
    repo.commit("", when=TUE)
    pub.publish()
    assert "There's a commit with no message." in script(pub, TUE)


def test_a_release_and_what_users_must_know_come_first(pub, repo):
    repo.commit("Start", when=MON)
    repo.git("tag", "v1.3.0")
    repo.commit(f"Tidy the journal\n\n{BATCHING} {BATCHING}", source("journal"), when=TUE)
    repo.commit("feat: Add a --peek option", source("peek"))
    lost = "When the disk was full, replay silently dropped every job after the first."
    harm = repo.commit(f"Fix replay on a full disk\n\n{lost}", source("replay"), author="Bram Osk")
    for name in ("lark-bot", "GitHub Action"):
        repo.commit(f"Refresh the list for {name}", {"docs/list.md": name}, author=name)
    repo.git("tag", "v1.4.0")
    repo.commit("Add a heap", when="2026-03-04")
    pub.publish()
    front, body = pub.episode(TUE)
    assert front["title"].startswith("larkspool: version 1.4.0, a fix for replay on a full disk")
    assert chapters(pub, TUE)[:3] == [
        "Release: version 1.4.0",
        "Fix replay on a full disk",
        "Add a --peek option",
    ]
    assert (front["lead"], front["releases"]) == (harm, ["v1.4.0"])
    assert lost in quotes(pub, TUE)
    assert "(../release/v1.4.0.html)" in body
    assert not re.search("bot|GitHub", re.sub("“.*?”", "", script(pub, TUE)))
    assert "1.4.0" not in script(pub, "2026-03-04")
    digest = pub.run("digest", "last-week", now="2026-03-10").stdout
    assert digest.index("1.4.0") < digest.rindex("Fix replay") < digest.rindex("--peek")


def test_a_digest_without_a_publication_names_the_release(pub, repo):
    repo.commit("Start", when=MON)
    repo.git("tag", "v2.3.0")
    repo.commit("feat: Add a --peek option", source("peek"), when=TUE)
    repo.git("tag", "v2.4.0")
    for command in (["digest", TUE], ["report", "--since", TUE]):
        assert "2.4.0" in pub.run(*command, "--repo", repo.path).stdout


def test_a_story_without_prose_is_told_by_its_list_and_never_by_a_test(pub, repo):
    repo.commit("Start", when=MON)
    points = ["keep a single deadline for every lane", "wake the writer only when a batch is full"]
    listed = "".join(f"- {point}\n" for point in points)
    footnote = "To silence the linter, one unused variable of the benchmark has a new name."
    vague = repo.commit(f"timer improvements\n\n{listed}\n{footnote}", source("timer"), when=TUE)
    name = "a paused lane keeps its oldest job"
    test = {"tests/lane.test.js": f"test('{name}', () => {{}})\n"}
    repo.commit("fix: Reopen a paused lane (fixes #7)", source("lane") | test, author="Bram Osk")
    repo.commit("feat: Drain on exit", source("drain"))
    pub.publish()
    assert sorted(quotes(pub, TUE)) == sorted(points)
    assert "#7" not in script(pub, TUE)
    assert re.search(r"Drain on exit”, [a-z ]+ Ada Quill\.", script(pub, TUE))
    assert f"including “{points[0]}”" in pub.commit(vague)[0]["dek"]


def test_one_person_is_one_person_and_is_welcomed_once(pub, repo):
    repo.commit("Start", author="ada-quill <aq@example.org>", when=MON)
    repo.commit("Add lanes", source("lane"), author="Bram Osk <bram@example.org>")
    helpers = "Co-authored-by: AdaQuill <q@example.org>\nCo-authored-by: Claude <c@example.org>"
    ada = "Ada Quill <ada@example.org>"
    hers = repo.commit(f"Add a heap\n\n{helpers}", source("heap"), author=ada, when=TUE)
    his = repo.commit("Add a ring", source("ring"), author="bram <ada@example.org>")
    repo.commit("Add a list", source("list"), author="@bram-osk <b@example.org>")
    pub.publish()
    assert pub.commit(hers)[0]["authors"] == ["Ada Quill"]
    assert pub.commit(his)[0]["authors"] == ["bram"]
    report = (pub.content / "reports/2026-W10.md").read_text()
    assert not re.search(r"^- (Ada|Claude|@?bram-).*, with “", report, re.MULTILINE)


def test_an_advisorys_fix_leads_the_show_and_the_digest(pub, repo):
    repo.commit("Start", when=MON)
    repo.commit(f"Add batches\n\n{BATCHING}", source("journal"), when=TUE)
    repo.commit("Merge commit from fork\n\nfix: check the length of a token", source("token"))
    repo.git("tag", "v2.4.0")
    pub.publish()
    assert chapters(pub, TUE)[1] == "Before you update: Check the length of a token"
    digest = pub.run("digest", TUE).stdout.split("\n", 1)[1]
    assert digest.index("length of a token") < digest.rindex("Add batches")
    assert "from fork" not in digest + script(pub, TUE)


def test_the_host_leaves_nothing_half_said(pub, repo):
    config = "pub struct Config {\n    pub size: u8,\n%s}\n"
    crate = {"Cargo.toml": '[package]\nname = "lark"\n', "src/lib.rs": config % ""}
    repo.commit("Start", crate, when=MON)
    repo.git("tag", "v1.0.0")
    repo.commit("Add a quiet mode", {"src/lib.rs": config % "    pub quiet: bool,\n"}, when=TUE)
    repo.commit("tape: drop support", source("tape"))
    cut = "Fix the journal: shorten its header and prevent all the records"
    repo.commit(f"{cut} from w… (#9)", source("journal"))
    lead_in = "Add a new builtin reader for generic settings files, where:"
    repo.commit(f"Add INI\n\n{lead_in}\n\n- names match\n- words match", source("ini"))
    pub.publish()
    said = script(pub, TUE)
    assert "`lark.Config.quiet`, which can break existing code." in said
    assert f"“{cut}…” (the title breaks off there)" in said
    assert "Drop support”" in said and "files, where" not in said


def test_related_work_is_one_story_with_a_name(pub, repo):
    repo.commit("Start", when=MON)
    for title in ("Add a retry policy", "Fix retry policy jitter", "Expose retry policy"):
        repo.commit(title, when=TUE)
    repo.commit("Add a heap", author="Bram Osk")
    pub.publish()
    assert re.search(r"3 commits [\w ]+: retry policy\.", script(pub, TUE))
    assert "**retry policy:**" in (pub.content / "reports/2026-W10.md").read_text()


def test_a_part_that_is_reverted_is_said_to_be_a_part(pub, repo):
    files = {f"src/spool/{name}.c": "int a;\n" for name in "abcde"}
    work = repo.commit("Add batches", files, when=FRI)
    repo.commit(f'Revert "Add batches"\n\nThis reverts commit {work}.', source("a", None), when=TUE)
    pub.publish()
    assert "was partly reverted" in script(pub, TUE)
    assert ": partly reverted in" in (pub.content / "reports/2026-W10.md").read_text()


def test_a_quiet_project_waits_for_news(pub, repo):
    def spelling(day):
        return repo.commit(f"docs: Fix a spelling on {day}", {"README.md": day}, when=day)

    first = [spelling("2026-03-02"), spelling("2026-03-04")]
    second = [spelling("2026-03-10")]
    second.append(repo.commit("feat!: Take sizes in bytes", when="2026-03-11"))
    third = [spelling("2026-03-12")]
    assert "every = news" in pub.publish(now="2026-03-13").stdout
    shutil.rmtree(pub.content)
    (pub.path / "trunkcast.ini").unlink(missing_ok=True)
    pub.run("init", repo)
    assert "\nevery = news\n" in (pub.path / "trunkcast.ini").read_text()

    def episodes():
        fronts = [pub.episode(path.stem)[0] for path in sorted(pub.content.glob("episodes/*"))]
        return {front["day"]: (front["commits"], front["draft"]) for front in fronts}

    closed = {"2026-03-08": (first, False), "2026-03-11": (second, False)}
    pub.publish(now="2026-03-13")
    assert episodes() == closed | {"2026-03-18": (third, True)}
    assert pub.episode("2026-03-18")[0]["date"] < "2026-03-13"
    third.append(repo.commit("Add a heap", when="2026-03-14"))
    repo.git("tag", "v1.0.0")
    pub.publish(now="2026-03-15")
    assert episodes() == closed | {"2026-03-14": (third, False)}


def test_what_users_meet_outranks_the_programs_insides(pub, repo):
    repo.commit("Start", when=MON)
    repo.commit(f"Use lane_get() in the journal\n\n{BATCHING}", source("journal"), when=TUE)
    leak = "A padded header name got past the filter, and the password was sent to another host."
    hole = repo.commit(f"http: Trim header names\n\n{leak}", source("http"), author="Bram Osk")
    repo.commit("Publish wheels for Windows", {".github/workflows/wheels.yml": "on: push\n"})
    repo.commit("smtp: Reject control bytes in the address", source("smtp"), author="Cleo Varn")
    repo.commit("Larkspool 2.0-rc1", {"VERSION": "2.0-rc1\n"})
    pub.publish()
    said = script(pub, TUE)
    # No advisory or release has made the leak public.
    assert pub.episode(TUE)[0]["lead"] != hole and "another host" not in said
    assert "Release: version 2.0-rc1" in chapters(pub, TUE)
    assert "`smtp`, larkspool now rejects control bytes in the address" in said
    assert max(said.index("wheels"), said.index("smtp")) < said.index("lane_get")


def test_a_title_is_a_sentence_only_where_its_grammar_is_whole(pub, repo):
    repo.commit("Start", when=MON)
    repo.commit("spool: Remove `idle` option", source("timer"), when=TUE)
    repo.commit("Don't retry expired jobs", source("retry"), author="Bram Osk")
    repo.commit("fix(intake): flush lane on exit", source("lane"), author="Cleo Varn")
    repo.commit("Add lamps and update the kettles", source("lamp"), author="Dov Ilmer")
    pub.publish()
    said = re.sub(r"(?m)^#.*", "", script(pub, TUE))
    assert re.search(r"(change|commit|patch) in `spool` removes the `idle` option", said)
    assert "larkspool no longer retries expired jobs" in said
    assert re.search(r"(?i)for `intake`[^.]*“flush lane on exit”", said)
    assert "“Add lamps and update the kettles”" in said


def test_a_speed_up_is_news_and_tidying_is_not(pub, repo):
    repo.commit("Start", when=MON)
    repo.commit(f"Improve readability of lanes\n\n{BATCHING}", source("lane"), when=TUE)
    gain = "This is a clear improvement on runtime performance for long queues."
    fast = repo.commit(f"Refactor the printer\n\n{gain}", source("print"))
    repo.commit("Drop Python 3.9", {"setup.cfg": "1\n"})
    repo.commit("Fix the kettle\n\n- split the file into smaller parts", source("kettle"))
    repo.commit("Escape the name of each lamp\n\n- split the file in two parts", source("lamp"))
    pub.publish()
    front, said = pub.episode(TUE)[0], script(pub, TUE)
    assert fast in front["must_know"] and gain in said
    assert "Python 3.9" in said and "smaller parts" in said
    assert "two parts" not in said and "readability" in chapters(pub, TUE)[-1]


def test_a_one_liner_has_the_sentence_that_says_what_changed(pub, repo):
    repo.commit("Start", when=MON)
    for name in ("lamp", "kettle", "anchor"):
        repo.commit(f"feat: Add the --{name} option", source(name), when=TUE)
    gist = "Replace the sorted list of timers with a heap, which wakes the writer sooner."
    repo.commit(f"Replace the list of timers\n\n{gist}", source("timer"), author="Bram Osk")
    pub.publish()
    assert re.search(rf"## In brief\n\n.*Bram Osk.*:\n\n> {gist}", script(pub, TUE))


def test_a_quotation_reaches_the_consequence(pub, repo):
    repo.commit("Start", when=MON)
    filler = "Each lane of the journal keeps a list of the sessions that it has seen so far. " * 3
    failure = "A resumed lane fails to log in on ftps:// servers."
    repo.commit(f"Fix session reuse\n\n{filler}{failure}", source("lane"), when=TUE)
    caveat = "One behaviour change is that a job without a lane is now rejected."
    gain = "Replay time improved from 9 s to 6 s, a 33% reduction."
    repo.commit(f"Record the lane\n\n{filler * 4}\n\n{caveat}\n\n- {gain}", source("record"))
    repo.commit("Refresh the entry\n\nThis was missed in the fix for CVE-2026-1234.", source("e"))
    repo.commit("Check the token\n\nSee CVE-2026-5678.", source("token"))
    note = "The target `spool` is gone, and this is a compatibility break for plugins."
    repo.commit(f"Name the module well\n\n{filler}\n\n{note}", source("module"))
    repo.commit("Tidy up\n\nI don't think this is a breaking change at all.", source("tidy"))
    pub.publish()
    said = script(pub, TUE)
    for heard in (failure, caveat, gain, note, "fix for CVE-2026-1234.", "names CVE-2026-5678."):
        assert said.count(heard) == 1
    assert "Before you update: Name the module well" in chapters(pub, TUE)
    assert "Before you update: Tidy up" not in chapters(pub, TUE)


def test_a_busy_day_has_a_line_and_the_consequence_for_each_fix_and_none_for_upkeep(pub, repo):
    repo.commit("Start", when=MON)
    code = "The loop stopped at `buf[i]` and went no further."
    effect = "That led to jobs being run twice after a restart."
    repo.commit(f"lane: Keep the offset\n\n{code} {effect}", source("lane"), when=TUE)
    table = "| queue | before (ms) | after (ms) |\n|---|---|---|\n| long | 90 | 12 |"
    repo.commit(f"print: Fill one buffer\n\n{table}", source("print"))
    names = ("lamp", "kettle", "anchor", "candle", "mirror", "pebble", "ribbon", "saddle", "tent")
    for name in names:
        repo.commit(f"{name}: Cap the list of retries", source(name))
    repo.commit(f"test server: Add delays\n\n{BATCHING}", source("server"))
    repo.commit("ring: tweaks", source("ring"))
    repo.commit("Say that peeking is no longer experimental", {"docs/peek.md": "1\n"})
    pub.publish()
    said = re.sub(r"(?m)^#.*", "", script(pub, TUE))
    assert effect in quotes(pub, TUE) and "“long” goes from 90 ms to 12 ms" in said
    assert all(f"`{name}`" in said for name in names) and "experimental" in said
    assert "delays" not in said and "tweaks" not in said


def test_nothing_is_told_twice_or_backwards(pub, repo):
    repo.commit("Start", when=FRI)
    repo.git("tag", "v1.0.0")
    work = "fix: resolve the root (#7)"
    repo.commit(work, source("root"), when=MON)
    repo.git("tag", "v1.0.1")
    repo.commit(f'fix: revert, "{work}" (#8)', source("root", None), when=TUE)
    repo.commit(f'fix: restore, "{work}" (#9)', source("root"))
    repo.commit("feat: Drain on exit", source("drain"))
    repo.git("tag", "v1.1.0")
    pub.publish()
    said = re.sub(r"(?m)^#.*", "", script(pub, TUE))
    assert said.count("“Drain on exit”") == 1
    assert "brings back “Resolve the root”" in said
    assert re.search(r"the day before\. [^.]*(back|again|restored)[^.]*\.\n", said)
    assert "#7" not in said


def test_a_name_deep_inside_a_package_is_no_warning(pub, repo):
    deep = "larkspool/store/disk/journal/codec/frames"
    files = {"/".join(deep.split("/")[:n]) + "/__init__.py": "" for n in range(1, 7)}
    shape = 'class {}:\n    """A frame."""\n'
    paths = (f"{deep}/short.py", "larkspool/lanes.py")
    repo.commit("Start", files | {path: shape.format("OldFrame") for path in paths}, when=MON)
    repo.git("tag", "v1.0.0")
    for path, day in zip(paths, (TUE, "2026-03-04"), strict=True):
        repo.commit("Drop OldFrame", {path: ""}, when=day)
    pub.publish()
    assert chapters(pub, TUE) == ["Drop OldFrame"]
    assert chapters(pub, "2026-03-04") == ["Before you update: Drop OldFrame"]
