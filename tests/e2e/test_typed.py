"""What people type is understood, or refused with its cause; what we write works where it lands."""

import json
import re

import feedparser
import pytest
from harness import Publication, Repo
from record import Record

ZONES = {
    "UTC+3": "+03:00",
    "GMT-8": "-08:00",
    "utc +5:30": "+05:30",
    "UTC−3": "-03:00",
    "+3": "+03:00",
    "GMT+0": "UTC",
}


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("typed") / "larkspool")
    repo.commit("feat: add the queue")
    repo.git("tag", "v1.2.0")
    repo.commit("fix: drain the queue", when="2026-03-02T22:30:00")
    repo.git("tag", "build-v9.0.0")
    return repo


def show_of(pub):
    return json.loads((pub.content / "show.json").read_text())


@pytest.mark.parametrize("typed", ZONES)
def test_an_offset_is_east_or_west_as_people_mean_it(tagged, tmp_path, typed):
    pub = Publication(tmp_path, tagged)
    pub.publish("--timezone", typed)
    assert show_of(pub)["timezone"] == ZONES[typed]
    assert pub.commit(tagged.head())[0]["day"] == (
        "2026-03-03" if ZONES[typed] < "-" else "2026-03-02"
    )
    pub.run("render", "--timezone", typed)


@pytest.mark.parametrize("typed", ["UTC+3", "CET+3"])
def test_a_publication_that_counted_westwards_keeps_its_days(tagged, tmp_path, typed):
    pub = Publication(tmp_path, tagged)
    pub.publish("--timezone", "UTC-3")
    pub.write("content/show.json", json.dumps(show_of(pub) | {"timezone": typed}))
    done = pub.publish("--timezone", typed, "--rewrite")
    assert ("as -03:00, and keeps them" in done.stderr) == (typed == "UTC+3")
    assert (show_of(pub)["timezone"], pub.episodes()) == (typed, ["2026-03-02"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("timezone = CET+1", "could be east or west"),
        ("releases = ^v.*, ^release-.*", "no tag has a space"),
        ("releases = ^v.* #only these", "no tag has a space"),
        ("releases = refs/tags/v.*", "leave out refs/tags/"),
        ("releases = /^v.*/", "slashes"),
        ("withhold = 1a2b3c4 # and 5d6e7f8", '"#" is not a commit'),
        ("[site]\nbase_url = https://example.org/show/podcast.xml", "a file's address"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(tagged, tmp_path, line, cause):
    pub = Publication(tmp_path, tagged)
    pub.configure(f"[source]\n{line}\n")
    assert cause in pub.publish(status=2).stderr
    assert pub.snapshot() == {}


@pytest.mark.parametrize(
    "typed",
    [
        "^v.*  # only v tags",
        "^v.* ; only v tags",
        '"^v.*"',
        "'^v.*' # ours",
        "“^v.*”",
        "v*",
        "v*.*.*",
        "^v[^ ]+",
    ],
)
def test_a_release_pattern_is_understood(tagged, tmp_path, typed):
    pub = Publication(tmp_path, tagged)
    pub.configure(f"[source]\nreleases = {typed}\n")
    assert pub.run("changelog", "--repo", tagged, "--next-version").stdout == "v1.2.1\n"


def test_a_release_pattern_that_matches_nothing_is_pointed_out(tagged, tmp_path):
    pub = Publication(tmp_path, tagged)
    pub.configure("[source]\nreleases = ^V\\d\n")
    assert pub.publish().stderr.count("matches no tag") == 1


def test_quotes_and_comments_change_no_setting(tagged, tmp_path):
    plain, typed = (Publication(tmp_path / name, tagged) for name in ("plain", "typed"))
    plain.configure(
        "[source]\nbranch = main\n[site]\nbase_url = https://example.org/show/\naccent = #0b6e4f\n"
        "[podcast]\nkeep = 5\nenabled = no\n"
    )
    typed.configure(
        '[source]\nbranch = "main"\nwithhold = # none\n[site]\naccent = #0b6e4f  #green\n'
        "base_url = https://example.org/show/index.html ; the front page\n"
        "[podcast]\nkeep = '5'\nenabled = no # for now\n"
    )
    plain.publish()
    typed.publish()
    assert typed.snapshot() == plain.snapshot()


def test_a_title_keeps_its_quotes_and_says_so(tagged, tmp_path):
    pub = Publication(tmp_path, tagged)
    pub.configure('[site]\ntitle = "Lark"\n')
    assert "title is shown whole" in pub.publish().stderr


def classify(pub, areas, **options):
    pub.write("profile/areas.ini", f"[wire]\n{areas}\n")
    row = json.dumps({"id": 1, "subject": "Tidy", "paths": ["src/net/tcp/dial.c"]})
    return pub.run("classify", "--profile", "./profile", "--reasons", input=row, **options)


@pytest.mark.parametrize(
    "typed",
    [
        "./src/net/",
        "src\\net\\",
        ".\\src\\net",
        '"/src/net/"',
        '"/src/a/", "/src/net/"',
        '"/src/a/, /src/net/"',
        "/src/net/  # sockets",
        "src/net/**",
        "src/net/*",
        "**/net/",
        "src//net/",
        "./src",
    ],
)
def test_a_path_is_understood(tmp_path, typed):
    assert (
        json.loads(classify(Publication(tmp_path), f"path 10 = {typed}").stdout)["area"] == "wire"
    )


def test_a_components_path_needs_no_first_slash(tmp_path):
    done = classify(Publication(tmp_path), "path 10 = /src/\ncomponent Sockets = src/net/tcp")
    assert json.loads(done.stdout)["component"] == "Sockets"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("path 10 = ../src/net/", "repository's root"),
        ("path 10 = C:\\lark\\src", "repository's root"),
        ("path 10 = ^src/net/", "there is no ! ^"),
        ("path 10 = *.{c,h}", "there is no ! ^"),
        ("path 10 = src/a/ src/net/", "commas"),
        ("path 10 = src/*/tcp/", "not a path pattern"),
        ("component std::net = tcp", 'ends after "component std"'),
    ],
)
def test_a_rule_that_could_match_nothing_is_refused(tmp_path, line, cause):
    said = classify(Publication(tmp_path), line, status=2).stderr
    assert "areas.ini:2" in said and cause in said


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("areas.ini.txt", "", "rename it to areas.ini"),
        ("Holds.INI", "", "rename it to holds.ini"),
        ("holds.ini", "[embargo]\nsays = hush  # our word", "a comment needs a line of its own"),
        ("holds.ini", '[embargo]\nsays = "hush"', "takes no quotes"),
        ("speech.ini", "[words]\nstd::vec = standard vector", "[first]"),
        ("speech.ini", '[first]\nwal = "WAL => wall"', "no quotes around it"),
        ("speech.ini", "[words]\noperator== = equals", "[first]"),
    ],
)
def test_a_profile_that_would_do_nothing_is_refused(tagged, tmp_path, name, text, cause):
    pub = Publication(tmp_path, tagged)
    pub.write(f"profile/{name}", text)
    assert cause in pub.publish("--profile", "./profile", audio=True, status=2).stderr


def test_a_word_with_colons_is_respelt_by_a_rule(repo, pub):
    repo.commit("Add std::vec to the queue")
    sounds = []
    for rule in ("[words]\nunsaid = word", "[first]\nvec = \\bstd::vec\\b => standard vector"):
        pub.write("profile/speech.ini", rule)
        pub.publish("--profile", "./profile", audio=True)
        sounds.append((pub.site / "audio/2026-03-02.vtt").read_text())
    assert sounds[0] != sounds[1]


def test_a_rule_that_was_pasted_with_no_break_spaces(repo, pub):
    told = repo.commit("Add the queue")
    repo.commit("Mend the gate\n\nKeep this hush.")
    pub.write("profile/holds.ini", "[embargo]\nsays\xa0=\xa0keep\xa0this\xa0hush\xa0\n")
    pub.publish("--profile", "./profile")
    assert pub.commits() == {told}


def test_a_slip_in_the_areas_is_pointed_out(tagged, tmp_path):
    pub = Publication(tmp_path, tagged)
    pub.write("content/areas.json", json.dumps({"areas": [{"id": "net", "path": ["/src/"]}]}))
    assert '"path" of "net" does nothing' in pub.publish().stderr


def test_files_that_are_not_read_are_named_once(tagged, tmp_path):
    pub = Publication(tmp_path, tagged)
    names = ["profile/areas.yml", "templates/static/style.css.txt", "content/help.md.txt"]
    for name in [*names, "profile/kinds.ini", "profile/kinds.ini.bak", "profile/notes.txt"]:
        pub.write(name, "")
    said = pub.publish("--profile", "./profile").stderr
    assert [said.count(name.rpartition("/")[2]) for name in names] == [1, 1, 1]
    assert "kinds.ini" not in said and "notes.txt" not in said


@pytest.mark.parametrize(
    "label", ["[Type] Storage", "area: storage engines and the files " + "é" * 7]
)
def test_a_label_that_no_section_can_name(tmp_path, label):
    pub = Publication(tmp_path)
    rules = f"[catalogue]\nlabels = {label}\n[step 4 disks]\npick = {label}\n"
    issue = json.dumps({"number": 1, "title": "A crash in fsync", "body": "It fails."})
    command = ["triage", "--from", "-", "--format", "json", "--profile", "./profile"]
    pub.write("profile/triage.ini", f"{rules}[label {label}]\nstrong = fsync\n")
    assert f'"name = {label}"' in pub.run(*command, input=issue, status=2).stderr
    pub.write(
        "profile/triage.ini", f"{rules}[Label disks]\nSTRONG = fsync  # ours\nname = {label}\n"
    )
    assert label in json.loads(pub.run(*command, input=issue).stdout)["add_labels"]


def test_an_area_is_corrected_by_its_shown_name(repo, pub):
    pub.write("profile/areas.ini", "[net]\nname = Réseau\ngroup = Wires\npath 10 = /src/net/\n")
    pub.configure("[source]\nprofile = ./profile\n")
    repo.commit("Add retries", {"src/net/retry.c": "int a;\n"})
    sha = repo.commit("Add timeouts")
    pub.publish()
    reports = []
    for typed in ("net", "re\u0301seau ", "NET"):
        pub.edit(pub.commit_path(sha), area=typed)
        pub.publish("--rewrite")
        reports.append((pub.content / "reports/2026-W10.md").read_text())
        assert [path.name for path in pub.site.glob("area/*.html")] == ["net.html"]
        assert sha in (pub.site / "area/net.html").read_text()
    assert len(set(reports)) == 1


def test_any_ending_of_markdown_makes_a_page(tagged, tmp_path):
    pub = Publication(tmp_path, tagged)
    pub.write("content/About.MD", "# About\n\nSee [the questions](faq.markdown).")
    pub.write("content/faq.markdown", "# Questions\r\rOne\r\rTwo\r")
    pub.write("content/Index.md", "# Mine\n")
    assert "content/Index.md is not published" in pub.publish().stderr
    assert 'href="faq.html"' in (pub.site / "About.html").read_text()
    assert "<p>Two</p>" in (pub.site / "faq.html").read_text()


def test_every_file_name_is_portable(repo, pub):
    pub.write("profile/areas.ini", "[con]\npath 10 = /src/\n")
    pub.configure("[source]\nprofile = ./profile\nreleases = .\n")
    names = {"aux": "nul.1.0", "Com1": "v1.1.0", "ada.": "v1.1.1", "a:b*c?": 'v1.2.0-"a"|b'}
    for author, tag in names.items():
        repo.commit("feat: add a lane", author=f"{author} <{len(tag)}{tag[0]}@example.org>")
        repo.git("tag", tag)
    pub.publish()
    paths = list(pub.snapshot())
    assert len({path.lower() for path in paths}) == len(paths)
    unportable = r'(?i)/(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)|[<>:"\\|?*]|[. ](/|$)'
    assert [path for path in paths if re.search(unportable, path)] == []
    assert len(list(pub.site.glob("release/*.html"))) >= 3


def test_apps_see_a_new_cover_and_no_feed_goes_back(tmp_path):
    record = Record(tmp_path)
    record.configure("")
    record.add_commit(day="2026-03-02")
    newest = record.add_commit(day="2026-03-04")

    def read():
        record.render()
        podcast, commits = (
            feedparser.parse(record.read(name)).feed for name in ("podcast.xml", "commits.xml")
        )
        assert (record.site / podcast.image.href.rpartition("/")[2]).exists()
        return podcast.image.href, commits.updated_parsed

    cover, updated = read()
    record.edit(record.commit_path(newest), hidden=True)
    record.configure("[site]\naccent = #aa3300")
    new_cover, still_updated = read()
    assert new_cover != cover and still_updated >= updated
    assert (record.site / "cover.png").exists()


def test_a_chat_shows_a_title_as_typed(repo, pub):
    repo.commit("feat: 🎉 call __init__ with *args and `_x`")
    repo.git("tag", "@lark/_core@1.0.0")
    pub.publish("--base-url", "https://example.org/")
    options = ["2026-03-02", "--base-url", "https://example.org/"]
    text = pub.run("digest", *options).stdout
    assert "\\_\\_init\\_\\_" in text and "(https://example.org/episode/2026-03-02.html)" in text
    assert all(re.fullmatch(r"[\w# ]+", words) for words in re.findall(r"\[(.*?)\]\(", text))
    slack = json.loads(pub.run("digest", *options, "--format", "slack").stdout)["text"]
    assert "`__init__` with `*args` and `_x`" in slack
