"""Searching."""

import pytest
from readers import EPISODE, PHONE, found, in_both, wait_for
from record import Record


@in_both
def test_searching_by_keyboard(tab, root, pub):
    page, made = tab(), pub.made
    page.goto(root + EPISODE)
    page.keyboard.press("/")
    page.wait_for_selector("input:focus")
    for words, names in {
        "COMBINE fsync": ["second"],
        "stalled queue": ["fix", "second"],
        '"queue stalled"': [],
        "zoe": ["fix"],
        "cli/main.c": ["breaking"],
        made["first"][:7]: ["first"],
        "#412": ["second"],
        "https://github.com/lark/larkspool/pull/405": ["first", "second"],
        "الذاكرة": ["arabic"],
        "mistake": [],
        "(*[": [],
        "[spool][2/N] Combine fsync calls (#412)": ["second"],
        f"{made['breaking'][:7]} (HEAD -> main) feat(cli)!: drop --old": ["breaking"],
        'Revert "fix(cli): reject empty names"': ["revert"],
        "PR #41": ["valid"],
        "lark/larkspool#41": ["valid"],
        "./src/a.c": ["closes"],
        "b/src/a.c:12": ["closes"],
        "“stalled the whole queue”": ["fix", "second"],
        "Ali’s": ["valid"],
        "#4120": ["closes"],
        "cve-2026-12345": ["closes"],
        "CVE-2026-1234": [],
        "Lukasz": ["closes"],
        "data/2999.txt": ["huge"],
        "cli/args.c": ["revert", "fix"],
    }.items():
        page.locator("[name=q]").fill(words)
        assert found(page) == [made[name] for name in names], words
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"{root}commit/{made['fix']}.html")
    page.evaluate("history.back()")
    page.wait_for_selector(".results li")
    assert found(page) == [made["revert"], made["fix"]]


def test_filtering(tab, pub):
    page, made, root = tab(), pub.made, pub.url
    page.goto(root + "search.html")
    page.locator("[name=kind]").press("b")
    assert found(page) == [made["breaking"]]
    page.goto(root + "search.html?q=journal.c")
    page.get_by_label("From").fill("2026-03-03")
    assert found(page) == [made["second"]]
    page.get_by_label("From").fill("")
    page.get_by_label("Until").fill("2026-03-02")
    assert found(page) == [made["first"]]
    page.goto(root + "search.html")
    area = pub.commit(made["huge"])[0]["area"]
    page.locator("[name=area]").select_option(area)
    listed = set(made.values()) - {made["dropped"]}
    assert set(found(page)) == {sha for sha in listed if pub.commit(sha)[0]["area"] == area}


def test_a_large_index_is_loaded_in_parts(tab, tmp_path):
    record = Record(tmp_path)
    shas = [record.add_commit(pr=number) for number in range(1, 2501)]
    record.render()
    page = tab()
    page.goto(record.site.as_uri() + "/search.html")
    assert page.locator("script[src^='search/']").count() == 2
    page.keyboard.type("12")
    assert found(page)[:2] == [shas[11], shas[2411]]
    shown = len(found(page))
    page.get_by_role("button", name="Show more").press("Enter")
    assert len(set(found(page))) == len(found(page)) > shown


def test_episodes_reports_and_releases_are_found(tab, pub):
    page = tab()
    for query, href in {
        "q=v1.0.0": "release/v1.0.0.html",
        "type=episode&until=2026-03-03": EPISODE,
        "type=report": "report/2026-W10.html",
    }.items():
        page.goto(f"{pub.url}search.html?{query}")
        found(page)
        assert page.locator(".results a").first.get_attribute("href") == href


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    record = Record(tmp_path_factory.mktemp("record"))
    many = [f"lib/{n}.c" for n in range(40)]
    record.whole = record.add_commit("Lock", "2026-01-05", paths=[*many, "lib/vtls/vtls.c"])
    record.add_commit("Tidy lib/vtls/vtls.c", paths=["lib/vtls/vtls.cpp", "x/lib/vtls/vtls.c"])
    record.symbol = record.add_commit(story={"interface": [{"name": "lark.Queue.drain"}]})
    for n in range(80):
        record.add_commit(
            f"Validate block {n}", "2026-02-10", authors=["Alice" if n % 9 else "Ali"]
        )
    record.add_commit(day="2026-03-01", authors=["Ada Quill", "Ali"])
    record.render()
    record.url = record.site.as_uri() + "/"
    return record


def test_a_path_means_what_it_means_to_git_and_symbols_are_known(tab, record):
    page = tab()
    page.goto(record.url + "search.html?q=lib/vtls/vtls.c")
    assert found(page) == [record.whole]
    assert page.get_by_role("status").inner_text() == "1 result"
    page.goto(record.url + "search.html?q=Queue.drain()")
    assert found(page) == [record.symbol]


def test_ranking_by_match(tab, record):
    page = tab()
    page.goto(record.url + "search.html?q=lock")
    assert record.whole not in found(page)
    page.get_by_label("Order").select_option("match")
    assert found(page)[0] == record.whole


def test_counting_one_month_of_one_author(tab, record):
    page = tab()
    page.goto(record.url + "authors.html")
    page.get_by_role("link", name="Ali", exact=True).click()
    page.wait_for_selector(".by-month")
    months = [month.split() for month in page.locator(".by-month li").all_inner_texts()]
    assert months == [["March", "2026", "1"], ["February", "2026", "9"]]
    page.get_by_role("link", name="February 2026").click()
    assert len(found(page)) == 9
    assert page.get_by_role("status").inner_text() == "9 results"


@in_both
def test_going_back_returns_to_the_place(tab, record):
    page = tab()
    page.goto(record.url + "search.html")
    page.locator("[name=q]").fill("validate")
    page.get_by_role("button", name="Show more").click()
    link = page.locator(".results a").nth(50)
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    link.click()
    page.wait_for_selector(".dive")
    page.evaluate("history.back()")
    page.wait_for_selector(".results li")
    assert len(found(page)) == 60
    wait_for(lambda: abs(page.evaluate("scrollY") - top) < 5)


def test_enter_on_a_phone_shows_the_list(tab, record):
    page = tab(**PHONE)
    page.goto(record.url + "search.html")
    page.keyboard.type("validate")
    found(page)
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    assert page.url.endswith("search.html?q=validate")
    assert page.locator("input:focus").count() == 0
