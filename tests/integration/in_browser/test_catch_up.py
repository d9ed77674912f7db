"""What did I miss?"""

import pytest
from readers import commits_in, found, status_of
from record import Record


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    record = Record(tmp_path_factory.mktemp("record"))
    made = record.made = {}

    def add(name, day, area="net", **keys):
        made[name] = record.add_commit(name, day, area=area, paths=[f"src/{area}/a.c"], **keys)

    add("early", "2026-02-01", kind="security")
    add("break", "2026-03-02", kind="breaking", score=0.9)
    add("hole", "2026-03-03", "disk", kind="security", score=0.1)
    add("undone", "2026-03-03", kind="breaking")
    add("revert", "2026-03-03", kind="revert", reverts=[made["undone"]], score=0.1)
    add("best", "2026-03-04", "disk", kind="feature", score=0.8)
    add("themed", "2026-03-04", score=0.7)
    add("bump", "2026-03-04", "build", kind="dependency", bot=True, score=0.9)
    add("harm", "2026-03-05", score=0.2)
    record.add_episode("2026-03-05", [made["harm"]], must_know=[made["harm"]])
    add("late", "2026-03-20")
    themes = [{"name": "Zero copy", "commits": [made["themed"]]}]
    record.add_report("2026-W10", "2026-03-02", [made["themed"]], themes=themes)
    record.areas(net="Network", disk="Disk")
    record.render()
    record.url = record.site.as_uri() + "/catch-up.html"
    return record


def names(page, record, selector):
    by_sha = {sha: name for name, sha in record.made.items()}
    return [by_sha[sha] for sha in commits_in(page, selector)]


def test_must_know_then_themes_then_counts_that_lead_to_their_lists(tab, record):
    page = tab()
    page.goto(record.url + "?from=2026-03-01&until=2026-03-10")
    assert status_of(page) == "8 commits landed."
    assert names(page, record, ".must-know") == ["hole", "break", "harm"]
    assert page.locator(".theme h3").all_inner_texts() == ["Disk", "Zero copy", "Network"]
    assert names(page, record, ".themes") == ["best", "themed", "revert"]
    counts = page.locator(".side li").evaluate_all(
        "all => all.map(it => [it.firstChild.href, Number(it.lastChild.textContent)])"
    )
    assert sum(count for _, count in counts) == 2 * 8
    for href, count in counts:
        page.goto(href)
        assert len(found(page)) == count, href


def test_the_address_keeps_areas_and_folders(tab, record):
    page, elsewhere = tab(), tab()
    page.goto(record.url + "?from=2026-03-01")
    page.get_by_text("Areas:").click()
    page.get_by_label("Disk").check()
    page.get_by_label("build").check()
    elsewhere.goto(page.url)
    assert status_of(elsewhere) == "3 commits landed."
    elsewhere.get_by_label("Folders").fill("./src/disk/, docs")
    assert status_of(elsewhere) == "2 commits landed."
    page.get_by_role("link", name="All these commits").click()
    page.wait_for_url("**/search.html?*")
    assert len(found(page)) == 3


def test_since_my_last_visit(tab, record):
    page = tab()
    page.clock.set_fixed_time("2026-03-10T12:00:00Z")
    page.goto(record.url)
    assert not page.get_by_text("Since my last visit").is_visible()
    page.clock.set_fixed_time("2026-03-25T12:00:00Z")
    page.goto(record.site.as_uri() + "/index.html")
    page.get_by_role("link", name="Catch up", exact=True).click()
    page.wait_for_url("**?from=2026-03-10")
    assert status_of(page) == "1 commit landed."
    page.get_by_text("The latest month").click()
    assert status_of(page) == "9 commits landed."
    page.get_by_text("Since my last visit").click()
    assert names(page, record, ".news") == ["late"]
