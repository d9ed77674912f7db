"""What breaks if I upgrade?"""

import pytest
from readers import status_of
from record import Record, sha_of


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    record = Record(tmp_path_factory.mktemp("record"))

    def change(day, verb, name, before=None, after=None, **keys):
        kind = "deprecation" if verb == "deprecated" else "breaking"
        sha = record.add_commit(f"Touch {name}", day, kind=kind)
        item = {"kind": kind, "commit": sha, "change": verb, "what": "option", "name": name}
        return item | {"before": before, "after": after} | keys

    def release(tag, previous, day, items, more=()):
        commits = [item["commit"] for item in items] + list(more)
        record.add_release(tag, day, commits, previous=previous, upgrade=items)

    notes = "## Breaking changes\n\n- Drop the old journal\n\n## Fixed\n\n- A typo"
    record.add_release("v1", "2026-01-10", [sha_of("unlisted")], notes, previous="v0")
    record.add_commit(day="2026-01-11")
    added = {"interface": [{"change": "added", "what": "option", "name": "brief"}]}
    brief = record.add_commit(day="2026-02-01", story=added)
    mistake = change("2026-02-02", "removed", "mistake")
    second = [
        change("2026-02-02", "renamed", "a", "a", "b"),
        change("2026-02-03", "default", "timeout", "30", "60"),
        change("2026-02-04", "deprecated", "old", notes=["Use `new`.\nSoon."]),
        mistake,
    ]
    release("v2", "v1", "2026-02-10", second, [brief])
    hole = {"kind": "security", "commit": record.add_commit("Check lengths", "2026-03-01")}
    third = [
        change("2026-03-02", "renamed", "b", "b", "c"),
        change("2026-03-03", "default", "timeout", "60", "30"),
        change("2026-03-04", "removed", "old"),
        change("2026-03-04", "removed", "brief"),
        hole | {"advisories": ["CVE-2026-1000"]},
    ]
    revert = record.add_commit(day="2026-03-05", kind="revert", reverts=[mistake["commit"]])
    release("v3", "v2", "2026-03-10", third, [revert])
    release("v2.1", "v2", "2026-03-11", third[-1:])
    notice = {"change": "signature", "what": "function", "name": "`run`"}
    notice |= {"before": "`run(job)`", "after": "`run(job, when)`"}
    record.add_commit("Schedule jobs", "2026-03-20", kind="feature", story={"notices": [notice]})
    record.render()
    record.url = record.site.as_uri() + "/"
    return record


def changes(scope):
    return [" ".join(text.split()) for text in scope.locator(".change").all_inner_texts()]


RUN = "Changes the signature of the function run. Before run(job) After run(job, when)"
A_TO_C = "Renames the option a. Before a After c"
B_TO_C = "Renames the option b. Before b After c"
TIMEOUT = "Changes the default of the option timeout. Before 60 After 30"
OLD, BRIEF = "Removes the option old.", "Removes the option brief."


@pytest.mark.parametrize(
    ("query", "breaks", "fixes"),
    [
        ("have=v1&want=v3", [A_TO_C, OLD], 1),
        ("have=v2", [B_TO_C, TIMEOUT, OLD, BRIEF, RUN], 1),
        ("have=v2.1&want=v3", [B_TO_C, TIMEOUT, OLD, BRIEF], 0),
        ("from=2026-03-02&until=2026-03-03", [TIMEOUT], 0),
        ("have=v3", [RUN], 0),
    ],
)
def test_the_list_is_net(tab, record, query, breaks, fixes):
    page = tab()
    page.goto(f"{record.url}upgrade.html?{query}")
    status_of(page)
    assert not page.get_by_text("may be more").is_visible()
    assert changes(page.locator("[data-list=breaking]")) == breaks
    assert page.locator("[data-list=deprecation] .item").count() == 0
    assert page.locator("[data-list=security]").get_by_text("CVE-2026-1000").count() == fixes


def test_choosing_keeps_the_address_and_says_what_it_cannot_reach(tab, record):
    page = tab()
    page.goto(record.url + "upgrade.html")
    page.locator("[name=have]").select_option("v0")
    page.locator("[name=want]").select_option("v2")
    page.reload()
    assert "On the way: v1, v2." in status_of(page)
    assert "Drop the old journal" in page.locator("[data-list=breaking]").inner_text()
    assert "Use new.\nSoon." in page.locator("[data-list=deprecation]").inner_text()
    page.locator("[name=have]").select_option("v3")
    assert "must be newer" in status_of(page)
    page.goto(record.url + "upgrade.html?from=2025-01-01")
    status_of(page)
    assert page.get_by_text("does not reach back").is_visible()


def test_each_release_has_its_page_and_breaking_groups_them(tab, record):
    page = tab(java_script_enabled=False)
    page.goto(record.url + "release/v3.html")
    page.get_by_role("link", name="What to know before you upgrade").click()
    assert page.locator("h1").inner_text() == "From v2 to v3"
    assert changes(page) == [B_TO_C, TIMEOUT, OLD, BRIEF]
    page.goto(record.url + "breaking.html")
    steps = page.locator(".step")
    headings = [text.split()[0] for text in steps.locator("h2").all_inner_texts()]
    assert headings == ["Unreleased", "v2.1", "v3", "v2", "v1"]
    assert changes(steps.first) == [RUN]
    assert steps.first.locator("mark").all_inner_texts() == [", when"]
    assert changes(steps.nth(2)) == [B_TO_C, TIMEOUT, OLD, BRIEF]
    assert "Drop the old journal" in steps.last.inner_text()
    assert "typo" not in steps.last.inner_text()
    assert "It starts with v1." in page.locator(".limits").inner_text()


def test_packages_keep_apart_and_quiet_releases_hide_nothing(tab, tmp_path):
    record = Record(tmp_path)

    def release(tag, previous, day, title=None, **keys):
        sha = record.add_commit(title or "Tidy", day, kind="breaking" if title else "fix")
        items = [{"kind": "breaking", "commit": sha, "title": title}] if title else []
        record.add_release(tag, day, [sha], previous=previous, upgrade=items, **keys)

    release("v1.0", "v0.9", "2026-01-01", "Drop tracks")
    for n in range(1, 13):
        release(f"v1.{n}", f"v1.{n - 1}", f"2026-02-{n:02}")
    release("ui@2.0", "ui@1.0", "2026-03-01", "Repaint", package="ui")
    record.render()
    page, url = tab(), record.site.as_uri()
    for query, titles in [
        ("have=v0.9", ["Drop tracks"]),
        ("have=ui@1.0", ["Repaint"]),
        ("from=2025-12-31", ["Drop tracks", "Repaint"]),
    ]:
        page.goto(f"{url}/upgrade.html?{query}")
        status_of(page)
        assert sorted(page.locator(".net .story").all_inner_texts()) == titles
    page.goto(f"{url}/upgrade.html?have=v1.0&want=ui@2.0")
    assert "different packages" in status_of(page)
    page.goto(f"{url}/breaking.html")
    assert "since v1.12" in page.locator(".step h2").first.inner_text()
    assert page.locator(".step .story").all_inner_texts() == ["Repaint", "Drop tracks"]
    assert page.locator(".quiet a").count() == 12
