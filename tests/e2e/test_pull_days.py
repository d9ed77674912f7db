"""Which commits a run takes, on which days, and which it holds back."""

import pytest
from facts import days, files_holding, pull, show
from harness import Publication


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        ("UTC", ["09-07", "09-07", "09-07", "09-08", "11-01", "11-01"]),
        ("Asia/Tokyo", ["09-08", "09-08", "09-08", "09-08", "11-01", "11-01"]),
        ("America/New_York", ["09-07", "09-07", "09-07", "09-07", "11-01", "11-01"]),
    ],
)
def test_day_is_the_committer_date_in_the_zone(repo, pub, zone, expected):
    times = ["09-08T02:00+09:00", "09-07T18:00+00:00", "09-07T23:59:59", "09-08T00:00:00"]
    for when in [*times, "11-01T01:30-04:00", "11-01T01:30-05:00"]:
        repo.commit("Work", when=f"2026-{when}")
    pull(pub, "--all", "--timezone", zone, now="2026-12-01", env={"TZ": "Pacific/Kiritimati"})
    assert [day[5:] for day in days(pub).values()] == expected


def test_first_run_takes_thirty_days_and_the_range_only_grows(repo, pub):
    dates = ["2025-06-01", "2026-01-01", "2026-01-02", "2026-01-31"]
    for day in dates:
        repo.commit("Work", when=day)
    pull(pub)
    assert (list(days(pub).values()), show(pub)["since"]) == (dates[2:], "2026-01-02")
    pull(pub, "--since", "2026-01-01", "--until", "2026-01-02")
    assert list(days(pub).values()) == dates[1:3]
    pull(pub, "--since", "2026-01-20")
    assert list(days(pub).values()) == dates[1:]
    pull(pub, "--all")
    assert (list(days(pub).values()), show(pub)["since"]) == (dates, "2025-06-01")


def test_wrong_clocks_hide_no_neighbour(repo, pub):
    dates = ["2026-03-02", "2025-03-02", "2026-03-03", "1970-01-01", "2099-01-01", "2026-03-05"]
    shas = [repo.commit("Work", when=day) for day in dates]
    waiting = repo.commit("Work", when="2099-01-02")
    pull(pub)
    assert show(pub)["since"] == "2026-02-04"
    assert days(pub) == {shas[i]: dates[j] for i, j in enumerate((0, 0, 2, 2, 5, 5))}
    repo.commit("Work", when="2026-03-06")
    backdated = repo.commit("Work", when="2001-01-01")
    pull(pub)
    assert days(pub)[waiting] == days(pub)[backdated] == "2026-03-06"


def test_published_day_is_kept_when_the_future_arrives(repo, pub):
    early = repo.commit("Add a clock", when="2026-03-25")
    repo.commit("Fix the clock", when="2026-03-10")
    pub.publish()
    pull(pub, now="2026-04-01")
    assert days(pub)[early] == "2026-03-10"


def test_range_without_commits_leaves_no_publication(repo, pub):
    repo.commit("Start")
    assert "its newest is of 2026-03-02" in pull(pub, "--since", "2026-03-10", status=1)
    assert not pub.content.exists() and not pub.site.exists()


def test_delay(repo, pub):
    for day in ("18", "19", "20"):
        repo.commit("Work", when=f"2026-03-{day}")
    pub.configure("[source]\ndelay = 2\n")
    pull(pub)
    assert list(days(pub).values()) == ["2026-03-18"]
    pull(pub, now="2026-03-21")
    assert list(days(pub).values()) == ["2026-03-18", "2026-03-19"]


def test_withhold_and_the_trailer(repo, pub):
    start = repo.commit("Start")
    listed = repo.commit("Check the length", {"listed.c": "1\n"})
    repo.commit("Quiet overflow\r\n\r\ntrunkcast: Skip\r\nSigned-off-by: A", {"quiet.c": "1\n"})
    told = repo.commit("Explain it\n\nWrite Trunkcast: skip to hold back.\nTrunkcast: skipper")
    on_branch = []
    for message in ("Branch work\n\nTrunkcast: skip", "Other work"):
        repo.git("checkout", "-qB", "topic")
        on_branch.append(repo.commit(message))
        repo.commit("Tidy")
        repo.git("checkout", "-q", "main")
        merge = repo.merge("Merge topic", "topic")
    pub.configure(f"[source]\nwithhold = {listed[:9].upper()}, {on_branch[1]}\n")
    pull(pub)
    assert list(days(pub)) == [start, told]
    for text in ("Quiet overflow", "quiet.c", "listed.c"):
        assert files_holding(pub.path, text) == []
    pub.configure("")
    pull(pub)
    assert list(days(pub)) == [start, listed, told, merge]


@pytest.mark.parametrize("unknown", ["0123456789", "main", "abc"])
def test_unknown_withheld_hash_is_named(repo, pub, unknown):
    repo.commit("Start")
    pub.configure(f"[source]\nwithhold = {unknown}\n")
    assert f'withhold: "{unknown}"' in pull(pub, status=2)
    assert not pub.content.exists()


def test_publications_own_commits_are_no_story(repo, pub):
    inside = Publication(repo.path / "docs/news", repo)
    start = repo.commit("Start")
    pull(inside)
    repo.commit("Publish", {"docs/news/site/.trunkcast-files": ""})
    told = [
        repo.commit("Write about us", {"docs/news/content/about.md": "Hi\n"}),
        repo.commit("Work on another site", {"site/index.html": "<p>\n"}),
    ]
    for reader in (inside, pub):
        pull(reader)
        assert list(days(reader)) == [start, *told]


def test_commits_that_wait_are_counted(repo, pub):
    days = ["2026-03-02", "2025-06-01", "2025-03-02", "2026-03-03", "2099-01-01", "2098-01-01"]
    shas = [repo.commit(f"Add part {day}", when=day) for day in days]
    said = pub.publish().stderr
    assert f"in the future: 2. The first, {shas[4][:7]}, is dated 2099-01-01" in said
