"""What the pages of the site say and link."""

import json
import re

import pytest
from links import broken_links
from markup import having, hrefs, parse, text
from record import FORGE, Record, sha_of


@pytest.fixture
def record(tmp_path):
    return Record(tmp_path)


def commit_page(record, sha):
    return parse(record.read(f"commit/{sha}.html"))


def rows(record, name):
    return [text(row.find("h3")) for row in having(parse(record.read(name)), "row")]


def test_a_publication_without_pages_is_a_whole_site(record):
    record.render()
    assert broken_links(record.site) == []
    assert "Nothing here so far" in record.read("index.html")


def test_the_front_page_leads_to_what_is_newest(record):
    old, new = record.add_commit(day="2026-03-02"), record.add_commit(kind="security")
    record.add_episode("2026-03-02", [old])
    record.add_episode("2026-03-03", [new], draft=True)
    record.add_report("2026-W10", "2026-03-02", [old, new])
    record.add_release("v1.0", "2026-03-02", [old])
    record.render()
    front = parse(record.read("index.html"))
    hero = having(front, "hero")[0]
    assert text(hero.find(".//h2")) == "News of 2026-03-02"
    assert {f"commit/{old}.html", "episode/2026-03-03.html"} <= set(hrefs(hero))
    assert {"report/2026-W10.html", "release/v1.0.html", "subscribe.html"} <= set(hrefs(front))
    assert rows(record, "index.html") == ["Change 2", "Change 1"]
    assert f"commit/{new}.html" in hrefs(parse(record.read("breaking.html")))
    assert broken_links(record.site) == []


def test_a_deep_dive_draws_its_conventions(record):
    body = (
        "> Said so.\n>\n> — Ada Quill, in the commit message\n\n"
        "```diffstat\n+12 -3 src/a b.c\n+? -? logo.png\n```\n\n"
        "```diff\n@@ -1 +1 @@\n-old <b>\n+new\n```\n\n---\n\n## Full Message\n\nAll of it."
        "\n\n---\n\n## Evidence\n\nMore."
    )
    sha = record.add_commit(
        "Use `a<b>`", body=body, dek="Why.", story={"dek_quoted": True, "run": ["Why."]}, pr=7
    )
    record.render()
    page = commit_page(record, sha)
    assert page.find(".//h1/code").text == "a<b>"
    assert text(having(page, "dek")[0]) == "“Why.”"
    assert text(page.find(".//figure/blockquote")) == "Said so."
    assert "Ada Quill" in text(page.find(".//figure/figcaption"))
    table = [[text(cell) for cell in row] for row in page.findall(".//tbody/tr")]
    assert table == [["src/a b.c", "+12", "−3", ""], ["logo.png", "not counted"]]
    assert (text(page.find(".//del")), text(page.find(".//ins"))) == ("-old <b>", "+new")
    assert [text(fold) for fold in page.iter("details")] == [
        "Full Message All of it.",
        "Evidence More.",
    ]
    assert {f"{FORGE}/commit/{sha}", f"{FORGE}/pull/7"} <= set(hrefs(page))


def test_links_are_shown_from_the_older_end(record):
    first = record.add_commit("Part one", part=1)
    second = record.add_commit("Part two", part=2, follows=[first])
    fix = record.add_commit("Mend it", fixes=[first])
    record.add_episode("2026-03-03", [first, second, fix])
    record.add_report("2026-W10", "2026-03-02", [first])
    record.add_release("v1.1", "2026-03-09", [first])
    record.add_release("v1.0", "2026-03-04", [first])
    record.render()
    side = having(commit_page(record, first), "side")[0]
    assert [href for href in hrefs(side) if href.startswith("../")] == [
        "../episode/2026-03-03.html",
        "../report/2026-W10.html",
        "../release/v1.0.html",
        f"../commit/{second}.html",
        f"../commit/{fix}.html",
    ]


def test_the_banner_follows_reverts_and_relands(record):
    def state():
        record.render()
        banners = having(commit_page(record, work), "banner")
        flagged = "Reverted" in text(having(parse(record.read("commits.html")), "row")[-1])
        episode = parse(record.read("episode/2026-03-03.html"))
        assert bool(having(episode, "banner")) == flagged
        return [text(line) for banner in banners for line in banner.iter("strong")], flagged

    work = record.add_commit()
    record.add_episode("2026-03-03", [work])
    assert state() == ([], False)
    revert = record.add_commit(reverts=[work])
    assert state() == (["Reverted"], True)
    reland = record.add_commit(reverts=[revert])
    assert state() == (["Reverted", "Landed again"], False)
    record.add_commit(reverts=[reland])
    assert state()[1]


def test_hidden_pages_are_nowhere_and_dropped_ones_are_stubs(record):
    hidden = record.add_commit("Secret plan", hidden=True, authors=["Shy Person"])
    dropped = record.add_commit("Lost work", dropped=True, body="It is gone.")
    record.add_episode("2026-03-03", [hidden, dropped], f"See [this](../commit/{hidden}.html).")
    record.render()
    for path in record.site.rglob("*.*"):
        assert not re.search(f"Secret|Shy|Lost work|{hidden}", path.read_text()), path
        assert dropped not in path.read_text() or path.stem == dropped or path.name[0] == "."
    assert not (record.site / "episode/2026-03-03.html").exists()
    stub = commit_page(record, dropped)
    assert "No longer published" in text(stub) and "It is gone." not in text(stub)
    assert stub.find(".//meta[@name='robots']").get("content") == "noindex"


def test_a_link_comes_alive_when_its_page_appears(record):
    record.write("content/about.md", f"[soon](commit/{sha_of(1)}.html)")
    record.render()
    assert hrefs(having(parse(record.read("about.html")), "prose")[0]) == []
    sha = record.add_commit()
    record.render()
    assert hrefs(having(parse(record.read("about.html")), "prose")[0]) == [f"commit/{sha}.html"]


def test_links_follow_the_repository_to_another_forge(record):
    body = f"[a]({FORGE}/pull/7) [b]({FORGE}) [c]({FORGE}/wiki) [other]({FORGE}-docs/pull/7)"
    sha = record.add_commit(body=body)
    record.render()
    moved = "https://gitlab.com/lark/spool"
    record.show(forge=moved, former_forges=[FORGE])
    record.render()
    assert hrefs(having(commit_page(record, sha), "prose")[0]) == [
        f"{moved}/-/merge_requests/7",
        moved,
        f"{moved}/wiki",
        f"{FORGE}-docs/pull/7",
    ]


def test_a_models_words_are_labelled(record):
    plain = record.add_commit(model={"used": False})
    retold = record.add_commit(dek="Retold.", model={"used": True, "dek": True})
    record.render()
    assert "by a model" not in record.read(f"commit/{plain}.html")
    assert "by a model" in text(having(commit_page(record, retold), "opening")[0])
    assert record.read("commits.xml").count("by a model") == 1


def test_odd_names_get_safe_and_distinct_addresses(record):
    names = [
        "Ada",
        "ada!",
        "aux",
        "com1",
        "a/b",
        "a b",
        "..",
        "李雷",
        "韩梅梅",
        "x" * 400,
        "a?b#c%",
    ]
    for name in names:
        record.add_commit(f"By {name}", authors=[name], area=name)
    record.render()
    for folder in ("author", "area"):
        pages = list((record.site / folder).glob("*.html"))
        assert all(re.fullmatch(r"[a-z0-9-]+\.html", path.name) for path in pages)
        assert not {"aux", "com1"} & {path.stem for path in pages}
        assert sorted(text(parse(path.read_text()).find(".//h1")) for path in pages) == sorted(
            names
        )
    assert broken_links(record.site) == []


def test_lists_are_paged_from_the_oldest_entry(record):
    for number in range(170):
        record.add_commit(day=f"2026-0{1 + number // 60}-{1 + number % 60 // 3:02}")
    record.render()
    pages = [rows(record, name) for name in ("commits.html", "commits/2.html", "commits/1.html")]
    assert [len(page) for page in pages] == [70, 50, 50]
    assert sum(pages, []) == [f"Change {number}" for number in range(170, 0, -1)]
    cells = having(parse(record.read("archive/2026-01.html")), "cell")
    assert len(cells) == 31
    assert text(cells[0]) == "January 1: 3 commits"
    assert cells[0].get("href") == "../commits/1.html#d2026-01-01"
    assert broken_links(record.site) == []


def test_a_reports_charts_are_tables_too(record):
    record.areas(spool="The spool", cli="CLI")
    commits = [record.add_commit(area=area) for area in ("cli", "spool", "spool")]
    record.add_report("2026-W10", "2026-03-02", commits)
    record.render()
    page = parse(record.read("report/2026-W10.html"))
    areas, kinds = having(page, "shares")
    assert [text(row) for row in areas.iter("tr")] == ["The spool2", "CLI1"]
    assert [bar.get("width") for bar in areas.iter("rect")] == ["100%", "50%"]
    assert [text(row) for row in kinds.iter("tr")] == ["Fix3"]
    assert having(page, "activity")[0].get("aria-label").endswith(": 0, 3, 0, 0, 0, 0, 0")


def test_plain_pages_link_each_other_and_yield_to_the_sites_own(record):
    record.write("content/about.md", "# Who we are\n\n[Notes](guide/my%20notes.md#part-2)")
    record.write("content/guide/my notes.md", "Hi.\n\n## Part 2\n\n![A map](../map.svg)")
    record.write("content/search.md", "Mine.")
    record.write("templates/static/map.svg", "<svg/>")
    assert "content/search.md is not published" in record.render().stderr
    about = parse(record.read("about.html"))
    assert text(about.find(".//h1")) == "Who we are"
    assert hrefs(having(about, "prose")[0]) == ["guide/my%20notes.html#part-2"]
    assert parse(record.read("guide/my notes.html")).find(".//img").get("alt") == "A map"
    assert "about.html" in hrefs(parse(record.read("index.html")).find(".//footer"))
    assert broken_links(record.site) == []


def test_every_page_keeps_the_conventions(record):
    record.add_episode("2026-03-03", [record.add_commit()])
    record.settings("language = de\nbase_url = https://example.org/blog")
    record.render()
    listed = "".join(path.read_text() for path in record.site.glob("sitemap-*.xml"))
    for path in record.site.rglob("*.html"):
        page, name = parse(path.read_text()), path.relative_to(record.site).as_posix()
        assert page.find("html").get("lang") == "de"
        policy = page.find(".//meta[@http-equiv='Content-Security-Policy']").get("content")
        assert "script-src 'self';" in policy and "unsafe" not in policy
        assert page.find(".//link[@rel='alternate']") is not None
        assert page.find(".//meta[@property='og:title']").get("content")
        url = "https://example.org/blog/" + name.removesuffix("index.html")
        canonical = [link.get("href") for link in page.findall(".//link[@rel='canonical']")]
        assert canonical == ([] if name == "404.html" else [url])
        assert (f"<loc>{url}</loc>" in listed) == (name != "404.html")
    assert "/blog/index.html" in hrefs(parse(record.read("404.html")))


def test_a_theme_needs_no_template(record):
    record.write("art/Mark.SVG", "<svg/>")
    record.write("templates/static/custom.css", "body { margin: 0 }")
    record.write("templates/static/CNAME", "example.org")
    record.settings("accent = #123456\nlogo = art/Mark.SVG")
    record.render()
    page = parse(record.read("index.html"))
    sheets = [link.get("href") for link in page.findall(".//link[@rel='stylesheet']")]
    assert sheets == ["style.css", "theme.css", "custom.css"]
    assert "#123456" in record.read("theme.css")
    assert record.read(page.find(".//header//img").get("src")) == "<svg/>"
    assert record.read("CNAME") == "example.org"


def test_one_template_can_be_overridden(record):
    sha = record.add_commit(ticket="LARK-9")
    record.render()
    record.write("templates/html/commit.html", "{{title}}/{{front.ticket}}/{{kind.name}}")
    record.write("templates/html/kinds.ini", "fix = Korrektur")
    record.render()
    assert record.read(f"commit/{sha}.html") == "Change 1/LARK-9/Korrektur"


def test_the_search_index_keeps_text_as_data(record):
    title = 'Close </script> "now" \\ \u2028'
    sha = record.add_commit(title, paths=["src/a.c"], pr=12)
    record.render()
    script = record.read("search/1.js")
    assert "<" not in script
    row = json.loads(script.split("\n")[1].rstrip(","))
    assert (row[0], row[2], row[7], row[8]) == (f"commit/{sha}.html", title, "src/a.c", 12)


def test_a_guessed_kind_is_not_shown_until_a_person_corrects_it(record):
    guessed = record.add_commit(kind="fix", story={"guessed_kind": "fix"})
    corrected = record.add_commit(kind="feature", story={"guessed_kind": "fix"})
    record.render()
    for sha, shown in [(guessed, "Change"), (corrected, "Feature")]:
        assert text(having(parse(record.read(f"commit/{sha}.html")), "kind")[0]) == shown
    assert '"change"' in record.read("search/1.js") and '"fix"' not in record.read("search/1.js")


def test_a_renamed_area_keeps_its_address_and_its_feed(record):
    shas = [record.add_commit(area=area) for area in ("net", "network", "Networking")]
    area = {"id": "network", "name": "Networking", "former_ids": ["net"]}
    record.write("content/areas.json", json.dumps({"format": 1, "areas": [area]}))
    record.render()
    assert len(rows(record, "area/network.html")) == 3
    assert "url=../area/network.html" in record.read("area/net.html")
    assert all(sha in record.read("area/net.xml") for sha in shas)
    assert len(list(record.site.glob("area/*"))) == 4
    assert broken_links(record.site) == []


def test_changed_words_are_marked_in_lines_that_are_alike(record):
    hunk = ["-open(path, 0);", "-gone();", "+/* new */", "+open(path, a < b);", " x", "+gone(1);"]
    table = "|name|before|after|\n|-|-|-|\n|`f`|`f(a, b)`|`f(a, c)`|"
    sha = record.add_commit(body="```diff\n" + "\n".join(hunk) + f"\n```\n\n{table}")
    record.render()
    page = commit_page(record, sha)
    assert [text(mark) for mark in page.iter("mark")] == ["0", "a < b", "b", "c"]
    assert "".join(having(page, "diff")[0].itertext()).splitlines() == hunk


def test_one_person_has_one_page_to_which_every_former_address_leads(record):
    for name in ("ada-quill", "ada-quill", "Ada Quill", "oldname"):
        record.add_commit(authors=[name])
    record.show(former_names={"oldname": "Ada Quill", "older": "Ada Quill"})
    record.render()
    [page] = record.site.glob("author/ada-quill-*.html")
    assert len(rows(record, f"author/{page.name}")) == 4
    for former in ("ada-quill", "oldname", "older"):
        assert f"url=../author/{page.name}" in record.read(f"author/{former}.html")
    shown = (path for path in record.site.rglob("*.*") if path.name[0] != ".")
    assert not any("oldname" in path.read_text() for path in shown)


def test_a_stub_leads_to_its_twin_while_that_may_be_told(record):
    twin = record.add_commit()
    dropped = record.add_commit(dropped=True, twin=twin)
    record.render()
    assert f"../commit/{twin}.html" in hrefs(commit_page(record, dropped))
    record.edit(next(record.content.rglob(f"{twin}.md")), hidden=True)
    record.render()
    assert not any(twin in path.read_text() for path in record.site.rglob("*.*"))
