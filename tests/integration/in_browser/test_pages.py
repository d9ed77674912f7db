"""The site in a real Chromium, held to axe-core and the Nu HTML checker."""

import subprocess
import sys

import feedparser
import pytest
from browser import SITE_TOOLS
from harness import ROOT
from readers import EPISODE, HOSTILE, PHONE, found
from record import Record

AXE = SITE_TOOLS / "node_modules/axe-core/axe.min.js"
CHECKER = SITE_TOOLS / "node_modules/vnu-jar/build/dist/vnu.jar"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def every_page(pub):
    names = sorted(path.relative_to(pub.site).as_posix() for path in pub.site.rglob("*.html"))
    folders = {name.partition("/")[0] for name in names}
    assert {"archive", "area", "author", "commit", "episode", "release", "upgrade"} <= folders
    return names


def visit(page, url):
    if url.endswith("search.html"):
        page.goto(url + "?q=s")
        page.wait_for_selector(".results li")
    elif url.endswith("upgrade.html"):
        page.goto(url + "?have=v1.0.0")
        page.wait_for_selector(".net .item")
    elif url.endswith("catch-up.html"):
        page.goto(url + "?from=2026-03-01")
        page.wait_for_selector(".theme .row")
    else:
        page.goto(url)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def test_hostile_text_stays_text_even_without_the_policy(tab, pub):
    page = tab(bypass_csp=True)
    for name in every_page(pub):
        visit(page, pub.url + name)
        assert page.evaluate("window.hit") is None, name
        assert page.locator("[onerror], [onload], [onclick], [href^=javascript]").count() == 0
    page.goto(pub.url + "search.html?q=onerror%20svg&type=commit")
    assert found(page) == [pub.made["hostile"]]
    assert HOSTILE in page.locator(".results a").inner_text()
    assert page.locator(".results :is(img, svg, script)").count() == 0


def test_the_policy_forbids_inline_script(tab, root):
    page = tab()
    page.goto(root + "index.html")
    page.evaluate("document.head.appendChild(document.createElement('script')).text = 'hit = 1'")
    assert page.evaluate("window.hit") is None
    assert "Content Security Policy" in page.faults.pop()


def test_no_page_scrolls_sideways_on_a_phone(tab, root, pub):
    page = tab(viewport={"width": 360, "height": 740})
    for name in every_page(pub):
        if name != "404.html" or root == pub.url:
            visit(page, root + name)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name


def test_a_missing_page_is_styled_at_any_depth(tab, pub):
    page = tab()
    assert page.goto(pub.url + "no/such/page").status == 404
    assert "404" in page.faults.pop()
    page.get_by_role("link", name="the front page").click()
    assert page.url == pub.url + "index.html"


def test_an_episode_reads_and_plays_without_javascript(tab, root):
    page = tab(java_script_enabled=False)
    page.goto(root + EPISODE)
    assert page.locator("audio[controls]").is_visible()
    assert not page.locator(".controls").is_visible()
    assert "fsync" in page.locator(".transcript").inner_text()


def test_print_leaves_out_the_controls(tab, pub):
    page = tab()
    page.emulate_media(media="print")
    page.goto(pub.url + EPISODE)
    assert page.locator(".transcript").is_visible()
    assert page.locator(".player:visible, nav:visible").count() == 0


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_page_violates_wcag(tab, pub, scheme, width):
    page = tab(color_scheme=scheme, viewport={"width": width, "height": 800}, bypass_csp=True)
    page.add_init_script(path=AXE)
    violations = []
    for name in every_page(pub):
        visit(page, pub.url + name)
        result = page.evaluate("tags => axe.run({runOnly: tags})", WCAG)
        assert result["passes"]
        for rule in result["violations"]:
            violations += [(name, node["html"], node["failureSummary"]) for node in rule["nodes"]]
    assert violations == []


def test_every_page_is_valid_html(pub):
    command = ["java", "-jar", CHECKER, "--errors-only", *every_page(pub)]
    done = subprocess.run(command, cwd=pub.site, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def open_site(tab, record, name, **options):
    record.render()
    page = tab(**options)
    page.goto(f"{record.site.as_uri()}/{name}")
    return page


def test_one_commit_after_midnight_does_not_take_the_front_page(tab, tmp_path):
    record = Record(tmp_path)
    record.add_episode("2026-03-03", [record.add_commit() for _ in range(5)])
    record.add_episode("2026-03-04", [record.add_commit(day="2026-03-04")], draft=True)
    page = open_site(tab, record, "index.html")
    assert page.locator(".hero .headline").inner_text() == "News of 2026-03-03"
    assert "Today so far · 1 commit" in page.locator(".so-far").text_content()
    page.locator(".so-far a").click()
    page.wait_for_url("**/episode/2026-03-04.html")


def test_a_day_that_straddles_two_pages_is_shown_whole(tab, tmp_path):
    record = Record(tmp_path)
    for day, count in [("2026-03-02", 45), ("2026-03-03", 9), ("2026-03-04", 50)]:
        for _ in range(count):
            record.add_commit(day=day)
    page = open_site(tab, record, "archive/2026-03.html")
    page.get_by_role("link", name="March 3").click()
    page.wait_for_url("**#d2026-03-03")
    assert page.locator("#d2026-03-03 .row").count() == 9


def test_a_commit_is_in_every_area_of_which_it_changes_much(tab, repo, pub_of):
    folders = ["net", "disk", "queue", "clock", "codec", "auth", "shell", "cache"]
    for round_ in range(5):
        for folder in folders:
            repo.commit(f"Tune step {round_}", {f"src/{folder}/a.c": f"int a{round_};\n"})
    files = {f"src/net/{n}.c": "int n;\n" for n in range(6)}
    files |= {f"src/{folder}/{n}.c": "int n;\n" for folder in folders[1:] for n in range(2)}
    sha = repo.commit("treewide: Check every result", files)
    pub = pub_of(repo)
    assert pub.commit(sha)[0]["area"] != "net"
    page = tab()
    page.goto(f"{pub.site.as_uri()}/area/net.html")
    assert page.locator(f".row a[href$='{sha}.html']").count() == 1
    assert sha in (pub.site / "area/net.xml").read_text()
    assert sha not in (pub.site / "area/disk.xml").read_text()
    page.goto(f"{pub.site.as_uri()}/search.html?area=net")
    assert sha in found(page)


def test_a_corrected_dek_is_in_lists_and_reaches_feed_readers(tab, repo, pub_of):
    shas = [repo.commit(f"Add step {n}", {f"src/{n}.c": "int n;\n"}) for n in range(2)]
    pub = pub_of(repo)
    path = next(pub.content.rglob(f"{shas[1]}.md"))
    feeds = [feedparser.parse(pub.site / "commits.xml")]
    for change in ({"dek": "A better summary."}, {"hidden": True}):
        pub.edit(path, **change)
        pub.run("render")
        feeds.append(feedparser.parse(pub.site / "commits.xml"))
        page = tab()
        page.goto(f"{pub.site.as_uri()}/commits.html")
        assert page.get_by_text("A better summary.").count() == ("dek" in change)
    before, after = (feed.entries[0] for feed in feeds[:2])
    assert (after.id, after.published) == (before.id, before.published)
    assert after.updated > before.updated
    assert feeds[0].feed.updated < feeds[1].feed.updated <= feeds[2].feed.updated


def test_a_long_release_on_a_phone(tab, tmp_path):
    record = Record(tmp_path)
    shas = [record.add_commit(area=f"area{n:02}") for n in range(22)]
    entries = "".join(f"- Entry {n}\n" for n in range(250))
    wide = "|a|b|c|\n|-|-|-|\n|" + f"`{'long_name ' * 5}`|" * 3
    record.add_release(
        "v1", "2026-03-03", shas, f"{wide}\n\n## Added\n\n{entries}\n## Fixed\n\n{entries}"
    )
    page = open_site(tab, record, "release/v1.html", **PHONE)
    contents = page.get_by_role("navigation", name="On this page")
    assert contents.bounding_box()["y"] < page.locator("#added").bounding_box()["y"]
    assert page.locator(".table").evaluate("box => box.scrollWidth > box.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="and 14 more").click()
    assert page.locator(".others a:visible").count() == 14
    page.get_by_role("link", name="area21").click()
    page.get_by_text("Follow this feed").click()
    assert "feed reader" in page.locator(".follow").inner_text()
    assert page.locator(".follow code").inner_text().endswith("/area/area21.xml")


@pytest.mark.parametrize("settings", ["", "base_url = https://example.org/news"])
def test_the_preview_serves_the_sites_own_missing_page(browser, tmp_path, settings):
    record = Record(tmp_path)
    record.settings(settings)
    record.render()
    command = [sys.executable, ROOT / "scripts/serve.py", record.site, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split(" at ")[1].split()[0]
            page = browser.new_page()
            assert page.goto(url + "no/such/page").status == 404
            page.get_by_role("link", name="the front page").click()
            page.wait_for_url(url + "index.html")
            page.close()
        finally:
            server.terminate()
