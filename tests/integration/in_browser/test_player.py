"""Listening."""

import pytest
from browser import serve
from readers import EPISODE, PHONE, in_both, wait_for


def audio(page, name):
    return page.locator("audio").evaluate(f"audio => audio.{name}")


def wait_until_heard(page, seconds):
    wait_for(lambda: not audio(page, "paused") and audio(page, "currentTime") > seconds + 0.1)
    assert audio(page, "currentTime") < seconds + 15


def shown(page):
    return float(page.get_by_label("Position").input_value())


def start_of(element):
    return float(element.get_attribute("data-start"))


@in_both
@pytest.mark.parametrize("name", ["index.html", EPISODE])
def test_playing_by_keyboard(tab, pub, name):
    page = tab()
    page.goto(pub.url + name)
    page.get_by_role("button", name="Play").press("Enter")
    wait_until_heard(page, 0)
    page.get_by_role("button", name="Pause").press("Space")
    assert audio(page, "paused")
    page.wait_for_timeout(300)
    before = audio(page, "currentTime")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert audio(page, "currentTime") == pytest.approx(before + 5, abs=0.3)
    page.get_by_label("Speed").press("ArrowDown")
    assert audio(page, "playbackRate") == 1.25
    page.reload()
    assert audio(page, "playbackRate") == 1.25


@pytest.mark.parametrize("how", ["mouse", "keyboard"])
def test_seeking_by_chapter_and_by_transcript(tab, pub, how):
    page, root = tab(), pub.url
    page.goto(root + EPISODE)
    chapter, cue = page.locator(".chapters a").nth(2), page.locator(".cue:has(blockquote)").first
    chapter.click() if how == "mouse" else chapter.press("Enter")
    wait_until_heard(page, start_of(chapter))
    assert chapter.get_attribute("aria-current")
    cue.locator(".sentence").first.click() if how == "mouse" else cue.locator(".stamp").press(
        "Enter"
    )
    wait_until_heard(page, start_of(cue))
    assert page.url.startswith(f"{root}{EPISODE}#t=")


@in_both
def test_the_place_is_kept(tab, root):
    page = tab()
    page.goto(root + "index.html")
    episode = page.locator(".player").get_attribute("data-page")
    page.get_by_label("Position").fill("20")
    page.get_by_role("button", name="Play").click()
    wait_until_heard(page, 20)
    page.get_by_role("link", name="Transcript and notes").click()
    page.wait_for_selector(".docked")
    assert episode in page.url
    assert 20 < shown(page) < 35
    page.get_by_label("+15 seconds").click()
    place = shown(page)
    page.locator(".stories a").first.click()
    page.wait_for_selector(".dive")
    page.evaluate("history.back()")
    page.wait_for_selector(".docked")
    assert shown(page) == pytest.approx(place, abs=0.2)
    page.reload()
    page.get_by_role("button", name="Play").click()
    wait_until_heard(page, place)
    assert shown(page) >= place


def test_what_was_heard_is_marked(tab, pub):
    page = tab()
    page.goto(pub.url + EPISODE)
    page.get_by_label("+15 seconds").click()
    page.goto(pub.url + "episodes.html")
    assert page.locator(".heard:visible").all_inner_texts() == ["Begun"]
    page.goto(pub.url + EPISODE)
    page.get_by_label("Position").press("End")
    page.goto(pub.url + "episodes.html")
    assert page.locator(".heard:visible").all_inner_texts() == ["Heard"]
    page.goto(pub.url + EPISODE)
    assert shown(page) == 0


@in_both
@pytest.mark.parametrize("name", ["index.html", EPISODE])
def test_the_address_shares_a_moment(tab, pub, name):
    page, elsewhere = tab(), tab()
    page.goto(pub.url + name)
    episode = page.locator(".player").get_attribute("data-episode")
    assert page.locator("a[href*='.mp3']:not([download])").count() == 0
    page.get_by_label("+15 seconds").click()
    elsewhere.goto(page.url, wait_until="commit")
    elsewhere.wait_for_selector(".docked")
    assert elsewhere.url == f"{pub.url}episode/{episode}.html#t=15"
    elsewhere.get_by_role("button", name="Play").click()
    wait_until_heard(elsewhere, 15)


def test_share_copies_the_moment_and_the_lock_screen_has_the_title(tab, pub):
    page = tab(permissions=["clipboard-read", "clipboard-write"])
    page.goto(pub.url + EPISODE + "#t=0:12")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == f"{pub.url}{EPISODE}#t=12"
    page.get_by_role("button", name="Play").click()
    wait_until_heard(page, 12)
    assert page.title().startswith(page.evaluate("navigator.mediaSession.metadata.title") + " · ")


@in_both
def test_a_sentence_plays_from_its_own_start(tab, pub):
    page = tab()
    page.goto(pub.url + EPISODE)
    cue = page.locator(".cue:has(.sentence:nth-child(3))").first
    third = cue.locator(".sentence").nth(2)
    assert start_of(third) > start_of(cue) + 1
    page.locator("audio").evaluate("audio => audio.defaultPlaybackRate = audio.playbackRate = 0.25")
    third.dispatch_event("click")
    assert shown(page) == pytest.approx(start_of(third), abs=0.5)
    assert page.locator(".transcript [aria-current]").all_inner_texts() == [third.inner_text()]
    captions = (pub.site / "audio/2026-03-03.vtt").read_text()
    assert page.locator(".sentence").count() == captions.count("-->")


@in_both
@pytest.mark.parametrize("fault", ["503", "cut off"])
def test_a_failed_load_is_told_and_can_be_tried_again(tab, pub, fault):
    faults = {".mp3": fault}
    with serve(pub.site, faults=faults) as url:
        page = tab()
        page.goto(url + EPISODE + "#t=30")
        page.get_by_role("button", name="Play").click()
        page.get_by_role("alert").wait_for(timeout=60_000)
        page.wait_for_timeout(500)
        assert "try again" in page.get_by_role("alert").inner_text()
        faults.clear()
        page.get_by_role("button", name="Play").click()
        wait_until_heard(page, 30)
        assert not page.get_by_role("alert").is_visible()
        page.faults[:] = [line for line in page.faults if "Failed to load" not in line]


def test_on_a_phone_the_text_follows_and_the_player_stays_put(tab, pub):
    page = tab(**PHONE)
    page.goto(pub.url + EPISODE)
    forward, back = page.get_by_label("+15 seconds"), page.get_by_text("Back to the text")
    place = forward.bounding_box()

    def is_in_view():
        box = page.locator(".transcript [aria-current]").bounding_box()
        return 0 <= box["y"] < page.locator(".player").bounding_box()["y"]

    page.get_by_role("button", name="Play").tap()
    wait_for(is_in_view)
    page.get_by_label("Position").fill("9")
    for _ in range(3):
        page.touchscreen.tap(place["x"] + 5, place["y"] + 5)
        wait_for(is_in_view)
        assert forward.bounding_box() == place
    assert shown(page) >= 54
    page.evaluate("scrollTo(0, 0)")
    back.wait_for()
    page.wait_for_timeout(600)
    assert not is_in_view()
    back.tap()
    assert is_in_view()
    assert not back.is_visible()


def test_the_first_screen_says_what_this_is_and_the_player_casts_no_slab(tab, pub):
    page = tab(color_scheme="light", **PHONE)
    page.goto(pub.url + "index.html")
    assert page.get_by_text("A daily podcast, read by a synthetic voice").bounding_box()["y"] < 400
    page.goto(pub.url + EPISODE)
    assert page.locator(".player").evaluate("it => getComputedStyle(it).boxShadow") == "none"
