"""podcast.xml, the cover, and which audio a site keeps."""

import json
import shutil
import struct
import subprocess
import uuid
import xml.etree.ElementTree as ET
from urllib.parse import urlsplit

import feedparser
import pytest
from harness import snapshot
from sound import NAMESPACES, chapters_of, probe, write_episode

BASE = "https://example.org/blog/"
PUBLIC = f"[site]\nbase_url = {BASE}\n[podcast]\nemail = show@example.org\n"
DAYS = ["2026-03-02", "2026-03-03", "2026-03-04"]


def channel_of(pub):
    assert not feedparser.parse(pub.site / "podcast.xml").bozo
    return ET.parse(pub.site / "podcast.xml").find("channel")


def text_of(element, name):
    return element.findtext(name, namespaces=NAMESPACES)


def attribute(element, name, key):
    return element.find(name, NAMESPACES).get(key)


def file_at(pub, url):
    assert url.startswith(BASE)
    return pub.site / urlsplit(url.removeprefix(BASE)).path


def enclosures(pub):
    """Each episode's address by its GUID. Every one must lead to a file of the stated length."""
    found = {}
    for item in channel_of(pub).iter("item"):
        url = found[text_of(item, "guid")] = attribute(item, "enclosure", "url")
        assert file_at(pub, url).stat().st_size == int(attribute(item, "enclosure", "length"))
    return found


def days_with_audio(pub):
    return sorted({name[:10] for name in snapshot(pub.site / "audio")})


def speak_and_render(pub):
    pub.run("speak")
    pub.run("render")


@pytest.fixture
def show(pub):
    """Three short episodes, on the air."""
    pub.configure(PUBLIC)
    for day in DAYS:
        write_episode(pub, day, "Hello.\n")
    speak_and_render(pub)
    return pub


def test_the_feed_has_what_apple_and_psp_1_ask_for(pub, repo):
    pub.configure(PUBLIC + "title = Q & A <live>\ncategory = News > Tech News\n")
    sha = repo.commit("Fix a leak in vector<T> & co ]]> \x1b[0m\n\nThe queue kept each job alive.")
    assert "refuse" not in "".join((done := pub.publish(audio=True)).stdout + done.stderr)

    channel = channel_of(pub)
    assert text_of(channel, "title") == "Q & A <live>"
    assert text_of(channel, "link") == BASE
    assert attribute(channel, "atom:link[@rel='self']", "href") == BASE + "podcast.xml"
    assert attribute(channel, "itunes:category[@text='News']/*", "text") == "Tech News"
    assert text_of(channel, "itunes:explicit") == "false"
    assert text_of(channel, "itunes:owner/itunes:email") == "show@example.org"
    for name in ("description", "language", "itunes:author", "podcast:locked"):
        assert text_of(channel, name)
    cover = file_at(pub, attribute(channel, "itunes:image", "href")).read_bytes()
    assert struct.unpack(">IIBB", cover[16:26]) == (1400, 1400, 8, 2)

    (item,) = channel.iter("item")
    (url,) = enclosures(pub).values()
    mp3 = file_at(pub, url)
    assert text_of(item, "guid") == pub.episode(DAYS[0])[0]["guid"]
    assert attribute(item, "guid", "isPermaLink") == "false"
    assert " Mar 2026 " in text_of(item, "pubDate")
    duration = float(probe(mp3)["format"]["duration"])
    assert int(text_of(item, "itunes:duration")) == pytest.approx(duration, abs=0.6)
    assert file_at(pub, text_of(item, "link")).exists()
    assert file_at(pub, attribute(item, "podcast:transcript[@type='text/vtt']", "url")).exists()
    assert file_at(pub, attribute(item, "podcast:chapters", "url")).exists()
    deep_dive = f"{BASE}commit/{sha}.html"
    assert deep_dive in text_of(item, "description")
    assert deep_dive in [chapter.get("url") for chapter in chapters_of(mp3)]

    pub.publish("--base-url", "https://example.net/")
    assert f"https://example.net/commit/{sha}.html" in [c.get("url") for c in chapters_of(mp3)]
    pub.edit(pub.commit_path(sha), hidden=True)
    pub.publish()
    assert not list(mp3.parent.glob("*"))


def test_the_guid_is_made_from_the_first_public_address_and_kept(pub):
    write_episode(pub, DAYS[0])
    pub.run("render")
    assert json.loads((pub.content / "show.json").read_text()).get("podcast_guid") is None

    namespace = uuid.UUID("ead4c236-bf58-58c6-a2c6-a6b28d128cb6")
    expected = str(uuid.uuid5(namespace, "example.org/blog/podcast.xml"))
    pub.run("render", "--base-url", BASE)
    assert text_of(channel_of(pub), "podcast:guid") == expected
    shutil.rmtree(pub.site)
    pub.configure("[podcast]\nmoved_to = https://example.net/show.xml\n")
    pub.run("render", "--base-url", "https://example.net/")
    assert text_of(channel_of(pub), "podcast:guid") == expected
    assert text_of(channel_of(pub), "itunes:new-feed-url") == "https://example.net/show.xml"


def test_a_correction_keeps_its_guid_and_path_but_not_its_address(show):
    before = enclosures(show)
    write_episode(show, DAYS[1], "Hello, and a correction.\n")
    speak_and_render(show)
    after = enclosures(show)
    (changed,) = [guid for guid in before if before[guid] != after[guid]]
    assert urlsplit(after[changed]).path == f"/blog/audio/{DAYS[1]}.mp3"


def test_without_speaking_old_audio_stays_unless_its_words_changed(show):
    write_episode(show, DAYS[0], "Hello.\n\n---\n\nNew notes.\n", title="A better title")
    write_episode(show, DAYS[1], "Other words.\n")
    (show.content / f"episodes/{DAYS[2]}.md").unlink()
    write_episode(show, "2026-03-05")
    show.run("render")
    assert days_with_audio(show) == [DAYS[0]]
    assert len(enclosures(show)) == 1


def test_keep_retires_our_audio_and_no_page_or_other_file(show):
    mine = show.write("site/audio/jingle.mp3", "mine")
    show.configure(PUBLIC + "keep = 2\n")
    write_episode(show, "2026-03-01")
    write_episode(show, "2026-03-05", draft=True)
    show.run("speak")
    assert "2026-03-01" not in days_with_audio(show)
    show.run("render")
    assert days_with_audio(show) == [*DAYS[1:], "2026-03-05", mine.name]
    assert [guid[-10:] for guid in enclosures(show)] == [DAYS[2], DAYS[1]]
    assert ".mp3" not in (show.site / f"episode/{DAYS[0]}.html").read_text()
    assert "2026-03-05.mp3" in (show.site / "episode/2026-03-05.html").read_text()


def test_audio_url_serves_the_mp3s_from_elsewhere(show):
    show.configure(PUBLIC + "audio_url = https://cdn.example.org/a\n")
    show.run("render")
    item = channel_of(show).find("item")
    url = attribute(item, "enclosure", "url")
    assert url.startswith(f"https://cdn.example.org/a/{DAYS[2]}.mp3")
    assert file_at(show, attribute(item, "podcast:transcript", "url")).exists()


def test_a_podcast_that_is_off_leaves_nothing(show):
    show.configure("[podcast]\nenabled = no\n")
    speak_and_render(show)
    assert days_with_audio(show) == []
    assert not (show.site / "podcast.xml").exists()


def test_long_notes_are_cut_between_items(pub):
    items = "".join(f"- Änderung {i} of <T>\n  - and its part\n" for i in range(300))
    write_episode(pub, DAYS[0], f"Hi.\n\n---\n\n## All\n\n{items}", title="long " * 100)
    speak_and_render(pub)
    item = channel_of(pub).find("item")
    notes = text_of(item, "description")
    assert len(text_of(item, "title")) <= 255
    assert 3800 < len(notes.encode()) <= 4000
    tags = {element.tag for element in ET.fromstring(f"<p>{notes}</p>").iter()}
    assert tags <= {"p", "ol", "ul", "li", "a", "b", "i", "strong", "em"}
    assert "The rest of the notes" in notes


def test_a_failing_engine_still_publishes_the_pages(pub, repo):
    sha = repo.commit("Add a queue")
    pub.configure(PUBLIC + "engine = command\ncommand = false\n")
    done = pub.publish(audio=True, status=1)
    assert "false failed" in done.stderr and done.stdout.startswith("Published")
    assert (pub.site / f"commit/{sha}.html").exists()
    assert enclosures(pub) == {}
    pub.configure(PUBLIC)
    pub.publish(audio=True)
    assert len(enclosures(pub)) == 1


@pytest.mark.parametrize(
    ("body", "title"), [("Hello, Zorblax.\n", "News"), ("Hello.\n", "News of Zorblax")]
)
def test_redacted_words_leave_the_audio_when_nothing_can_speak(pub, repo, body, title):
    repo.commit("Add a queue")
    pub.publish()
    pub.edit(pub.content / f"episodes/{DAYS[0]}.md", body, title=title)
    pub.publish(audio=True)
    assert days_with_audio(pub) == [DAYS[0]]
    pub.run("redact", "--text", "--no-audio", input="Zorblax\n")
    assert days_with_audio(pub) == []


def draw(path, size, pixels):
    source = ["-f", "lavfi", "-i", f"color=teal:size={size}", "-frames:v", "1"]
    subprocess.run(["ffmpeg", "-v", "error", *source, "-pix_fmt", pixels, path], check=True)


@pytest.mark.parametrize(
    ("name", "size", "pixels", "faults"),
    [
        ("art.jpeg", "1400x1400", "yuvj420p", []),
        ("art.jpg", "1400x1500", "yuvj420p", ["1400 by 1500"]),
        ("art.png", "600x600", "rgba", ["600 by 600", "alpha"]),
        ("art.png", "1400x1400", "gray", ["greyscale"]),
        ("art.bmp", "16x16", "bgr24", ["not a whole PNG or JPEG"]),
    ],
)
def test_a_users_cover_is_checked(pub, repo, name, size, pixels, faults):
    repo.commit("Add a queue")
    draw(pub.path / name, size, pixels)
    pub.configure(f"{PUBLIC}cover = {name}\n")
    done = pub.publish()
    complaints = [line for line in (done.stdout + done.stderr).splitlines() if name in line]
    assert all(fault in line for fault, line in zip(faults, complaints, strict=True))
    published = file_at(pub, attribute(channel_of(pub), "itunes:image", "href"))
    assert (published.read_bytes() == (pub.path / name).read_bytes()) == (name != "art.bmp")
    assert published.suffix == (".jpg" if ".jp" in name else ".png")


def test_a_missing_cover_is_named(pub):
    write_episode(pub, DAYS[0])
    pub.configure("[podcast]\ncover = absent.png\n")
    assert "absent.png" in pub.run("render", status=2).stderr


def test_any_title_gets_a_cover_of_its_own(pub):
    write_episode(pub, DAYS[0])
    covers = set()
    for title in ("<b>x", "مرحبا 日本語 🎉", "W" * 500):
        pub.configure(f"[podcast]\ntitle = {title}\n")
        pub.run("render")
        covers.add((pub.site / "cover.png").read_bytes())
    assert len(covers) == 3


def test_publish_says_what_a_directory_would_refuse(pub, repo):
    repo.commit("Add a queue")
    pub.configure("[podcast]\ncategory = Gadgets\naudio_url = http://192.168.1.2/\n")
    done = pub.publish()
    for cause in ("localhost:8000/ is not", "192.168.1.2/ is not", "no episode", "Gadgets"):
        assert cause in done.stdout + done.stderr
