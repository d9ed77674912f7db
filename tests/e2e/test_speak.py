"""The speak stage, on invented scripts."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import TRUNKCAST, snapshot
from links import broken_links
from sound import chapters_of, cues_of, listen, probe, worst_drift, write_episode

DAY = "2026-03-03"
SCRIPT = """Hello, Larkspool developers.

## The `spool_peek` call

Cleo added `spool_peek()` for <b> & co --> monitors. The message says:

> Monitors can now read the head of the queue in place, without taking the job away.

## Goodbye

- That is
- all 🎉

---

Notes are not spoken.
"""

# An engine that hums, and logs what it was asked to say. Its first argument is its fault.
ENGINE = """
import math, os, sys, time, wave
fault, rate, width, channels = sys.argv[1], *map(int, sys.argv[2:5])
text = sys.stdin.read()
with open("said.log", "a") as log:
    print(os.getpid(), os.environ.get("GITHUB_TOKEN"), sys.argv[6:], text, end="", file=log)
if fault == "crash" or fault in text:
    os.kill(os.getpid(), 9)
if fault == "hang":
    time.sleep(60)
if fault == "mixed" and "Two" in text:
    rate *= 2
level = 0 if fault == "silent" else 0.1 * 256**width / 2
hum = (int(level * math.sin(i * 2000 / rate)) for i in range(rate // 2))
unsigned = 128 if width == 1 else 0
frames = [(s + unsigned).to_bytes(width, "little", signed=width > 1) * channels for s in hum]
if fault != "nothing":
    with wave.open(sys.argv[5], "wb") as out:
        out.setparams((channels, width, rate, 0, "NONE", ""))
        out.writeframes(b"".join(frames))
if fault == "short":
    os.truncate(sys.argv[5], 1000)
if fault == "prose":
    open(sys.argv[5], "w").write("this is no sound at all")
"""


def use_engine(pub, fault="none", shape="8000 2 1", settings=""):
    pub.write("engine.py", ENGINE)
    command = f"{sys.executable} -IS engine.py {fault} {shape} {{output}} {{voice}}"
    pub.configure(f"[podcast]\nengine = command\nvoice = v\ncommand = {command}\n{settings}")


def take_said(pub):
    """The engine's calls since this was last asked."""
    log = pub.path / "said.log"
    lines = log.read_text().splitlines() if log.exists() else []
    log.unlink(missing_ok=True)
    return lines


def audio(pub):
    return snapshot(pub.site / "audio")


def mp3_of(pub, day=DAY):
    return pub.site / f"audio/{day}.mp3"


def test_sound_tag_transcript_and_chapters(pub):
    write_episode(pub, DAY, SCRIPT, title="Larkspool: `peek` für 日本")
    pub.run("speak")
    mp3 = mp3_of(pub)

    facts = probe(mp3)
    sound, cover = facts["streams"]
    assert (sound["channels"], sound["sample_rate"], sound["bit_rate"]) == (1, "44100", "96000")
    assert (cover["codec_name"], cover["width"], cover["pix_fmt"]) == ("png", 1400, "rgb24")
    tags = facts["format"]["tags"]
    assert (tags["title"], tags["album"]) == ("Larkspool: peek für 日本", "Larkspool")
    assert tags["date"] == DAY
    titles = [tags["title"], "The spool_peek call", "Goodbye"]
    assert [chapter["tags"]["title"] for chapter in facts["chapters"]] == titles
    assert [chapter["title"] for chapter in chapters_of(mp3)] == titles

    loudness, peak, silences = listen(mp3)
    assert loudness == pytest.approx(-16, abs=1)
    assert peak <= -1
    assert worst_drift(mp3, silences) <= 0.2
    assert [text for _, _, text in cues_of(mp3)] == [
        "<v Host>Hello, Larkspool developers.",
        "<v Host>Cleo added spool_peek() for &lt;b&gt; &amp; co --&gt; monitors.",
        "<v Host>The message says:",
        "<v Quote>Monitors can now read the head of the queue in place, without\n"
        "taking the job away.",
        "<v Host>That is",
        "<v Host>all 🎉",
    ]


def test_the_same_bytes_come_again(pub):
    for day in ("2026-03-03", "2026-03-04", "2026-03-05"):
        write_episode(pub, day, f"Today is {day}.\n\n> Quite so.\n")
    pub.run("speak", "--jobs", 3)
    first = audio(pub)
    shutil.rmtree(pub.site)
    shutil.rmtree(pub.cache)
    pub.run("speak", "--jobs", 1, env={"LC_ALL": "C", "LANGUAGE": "ja", "TZ": "Asia/Tokyo"})
    assert audio(pub) == first


def test_quotes_have_a_voice_of_their_own(pub):
    write_episode(pub, "2026-03-03", "The same words.\n")
    write_episode(pub, "2026-03-04", "> The same words.\n")
    write_episode(pub, "2026-03-05", "The same words.\n")
    pub.run("speak")
    host, quote, again = (path.read_bytes()[-20000:] for path in sorted(pub.site.glob("*/*.mp3")))
    assert host == again != quote


def test_an_engine_gets_words_and_no_token(pub):
    use_engine(pub, settings="quote_voice = $(w); x\n")
    write_episode(pub, DAY, "Use [[a]] &#1; $(b).\n\n> See #12.\n")
    pub.run("speak", env={"GITHUB_TOKEN": "not for engines"})
    assert [line.split(" ", 1)[1] for line in take_said(pub)] == [
        "None ['v'] Use a dollar, b.",
        "None ['$(w); x'] See number 12.",
    ]


def test_only_changed_words_or_voices_are_spoken_again(pub):
    use_engine(pub)
    write_episode(pub, "2026-03-02", "Earlier.\n")
    write_episode(pub, DAY, "## One\n\nZorp landed.\n\n---\n\nNotes.\n")
    pub.run("speak")
    assert len(take_said(pub)) == 2
    before = audio(pub)

    shutil.rmtree(pub.cache)
    write_episode(pub, DAY, "\n## One\n\n\nZorp\n*landed*.\n\n---\n\nOther notes.\n")
    pub.run("speak")
    assert audio(pub) == before

    write_episode(pub, DAY, "## Two\n\nZorp landed.\n", title="Renamed")
    mp3_of(pub, "2026-03-02").with_suffix(".vtt").unlink()
    pub.run("speak")
    assert take_said(pub) == []
    assert probe(mp3_of(pub))["format"]["tags"]["title"] == "Renamed"
    retagged = audio(pub)
    shutil.rmtree(pub.site)
    pub.run("speak")
    assert audio(pub) == retagged
    take_said(pub)

    pub.write("words/speech.ini", "\ufeff[Words]\r\n\r\nzorp = zawp\r\n")
    use_engine(pub, settings="[source]\nprofile = ./words\n")
    pub.run("speak")
    assert [line.split("] ")[1] for line in take_said(pub)] == ["zawp landed."]
    assert audio(pub)["2026-03-02.mp3"] == before["2026-03-02.mp3"]

    use_engine(pub, settings="quote_voice = other\n")
    pub.run("speak")
    assert len(take_said(pub)) == 2


def test_a_profile_adds_and_removes_rules(pub):
    rules = "[first]\nticket = \\bT(\\d+) => ticket \\1\n[before]\ntimes =\n"
    pub.write("words/speech.ini", rules)
    pub.configure("[source]\nprofile = ./words\n")
    write_episode(pub, DAY, "T7 is 3x.\n")
    assert pub.run("speak", "--text").stdout == f"{DAY}\thost\tticket 7 is 3 x.\n"
    pub.write("words/speech.ini", "[first]\nbroken = ( => x\n")
    assert "speech.ini:2" in pub.run("speak", status=2).stderr


@pytest.mark.parametrize("shape", ["8000 1 1", "16000 3 2", "48000 4 1"])
def test_a_wav_of_any_shape_becomes_the_same_kind_of_mp3(pub, shape):
    use_engine(pub, shape=shape)
    write_episode(pub, DAY, "One. Two.\n")
    pub.run("speak")
    loudness, peak, silences = listen(mp3_of(pub))
    assert loudness == pytest.approx(-16, abs=1)
    assert peak <= -1
    assert worst_drift(mp3_of(pub), silences) <= 0.2
    assert [round(end - start, 1) for start, end, _ in cues_of(mp3_of(pub))] == [0.5, 0.5]


def test_a_wav_may_be_streamed_in_floating_point(pub):
    command = "ffmpeg -v error -f lavfi -i sine=duration=0.7 -c pcm_f32le -f wav -"
    pub.configure(f"[podcast]\nengine = command\ncommand = {command}\n")
    write_episode(pub, DAY)
    pub.run("speak")
    assert [round(end - start, 1) for start, end, _ in cues_of(mp3_of(pub))] == [0.7]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", "crashed"),
        ("hang", "time limit"),
        ("short", "cut short"),
        ("prose", "no WAV header"),
        ("nothing", "no file was written"),
        ("silent", "only silence"),
        ("mixed", "8000 and of 16000 Hz"),
    ],
)
def test_a_faulty_engine_is_named_and_leaves_nothing(pub, fault, cause):
    use_engine(pub, fault, settings="timeout = 1\n" if fault == "hang" else "")
    write_episode(pub, DAY, "One. Two.\n")
    complaint = pub.run("speak", status=1).stderr
    assert cause in complaint
    assert f"episodes/{DAY}.md" in complaint
    assert audio(pub) == {}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("voice = no-such-voice", 'no voice "no-such-voice"'),
        ("voice = en-gb+nobody", 'no voice "en-gb+nobody"'),
        ("engine = piper", "make setup-voice"),
        ("engine = command\ncommand = ./absent", "cannot run ./absent"),
    ],
)
def test_a_missing_voice_or_engine_is_named(pub, settings, cause):
    pub.configure(f"[podcast]\n{settings}\n")
    write_episode(pub, DAY)
    assert cause in pub.run("speak", status=1, env={"XDG_DATA_HOME": str(pub.path)}).stderr


def test_one_bad_episode_holds_up_no_other(pub):
    use_engine(pub, "poison")
    write_episode(pub, "2026-03-02")
    write_episode(pub, "2026-03-03", "Some poison.\n")
    write_episode(pub, "2026-03-04", "🎉\n")
    write_episode(pub, "2026-03-05", "Word. " * 20000)
    complaint = pub.run("speak", "--jobs", 1, status=1).stderr
    assert "the most is 100000" in complaint
    assert "2026-03-04.md has no words" in complaint
    assert [path.stem for path in pub.site.glob("audio/*.mp3")] == ["2026-03-02"]


def test_a_damaged_mp3_is_spoken_again_and_a_foreign_one_is_left(pub):
    use_engine(pub)
    write_episode(pub, DAY)
    pub.run("speak")
    whole = audio(pub)
    os.truncate(mp3_of(pub), 100)
    pub.run("speak")
    assert audio(pub) == whole

    mine = pub.write("site/audio/2026-03-04.mp3", "my own recording")
    write_episode(pub, "2026-03-04")
    assert "did not write" in pub.run("speak", status=1).stderr
    assert mine.read_text() == "my own recording"


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 50
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_killed_run_takes_its_engine_along_and_the_next_completes_it(pub):
    use_engine(pub)
    write_episode(pub, DAY)
    pub.run("speak")
    clean = audio(pub)
    shutil.rmtree(pub.site)
    take_said(pub)

    use_engine(pub, "hang")
    log = pub.path / "said.log"
    with subprocess.Popen([TRUNKCAST, "speak"], cwd=pub.path, env=pub.environment()) as run:
        wait_until(lambda: log.exists() and log.read_text())
        run.send_signal(signal.SIGKILL)
    engine = int(take_said(pub)[0].split()[0])
    wait_until(lambda: not is_alive(engine))
    assert audio(pub) == {}

    pub.write("site/audio/2026-01-01.mp3.tc-new", "half")
    use_engine(pub)
    pub.run("speak")
    assert audio(pub) == clean
    assert not (pub.cache / "speak").exists()


def test_a_first_run_shows_pages_then_the_newest_audio_and_may_be_interrupted(repo, pub):
    days = ["2026-03-03", "2026-03-04", "2026-03-05"]
    for day, word in zip(days, ["oldest", "middle", "newest"], strict=True):
        repo.commit(f"Add the {word} queue", when=day)
    use_engine(pub)
    # The engine notes what the site has when it is first called, and stalls at the middle day.
    spy = f"""
if not os.path.exists("seen"):
    open("seen", "w").write(open("site/episode/{days[0]}.html").read())
if "middle" in text and os.path.exists("stall"):
    os.rename("stall", "stalled")
    time.sleep(60)
"""
    pub.write("engine.py", ENGINE.replace('if fault == "hang"', spy + 'if fault == "hang"'))
    pub.write("stall", "")
    command = [TRUNKCAST, "publish", repo, "--jobs", "1"]
    with subprocess.Popen(
        command,
        cwd=pub.path,
        env=pub.environment(),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        wait_until((pub.path / "stalled").exists)
        run.send_signal(signal.SIGINT)
        assert f"The pages are ready: open {pub.site}/index.html" in run.stderr.read()
    assert run.returncode == -signal.SIGINT
    assert "oldest queue" in (pub.path / "seen").read_text()
    assert broken_links(pub.site) == []
    assert [day for day in days if mp3_of(pub, day).exists()] == days[-1:]
    assert f"audio/{days[-1]}.mp3" in (pub.site / f"episode/{days[-1]}.html").read_text()

    take_said(pub)
    pub.publish(audio=True)
    assert "newest queue" not in " ".join(take_said(pub))
    whole = pub.snapshot()
    shutil.rmtree(pub.site)
    pub.run("speak")
    pub.run("render")
    assert pub.snapshot() == whole


def test_piper_is_found_where_setup_voice_puts_it(pub):
    """Stands in for Piper, whose files are named by a clock that may gain a digit."""
    piper = """#!/bin/sh
        echo "$2" >>said.log
        clock=9
        while read -r line; do
            ffmpeg -nostdin -v error -f lavfi -i sine=duration=0.${#line} "$4/$clock.wav"
            clock=$((clock + 1))
        done
    """
    pub.write("data/trunkcast/piper/bin/piper", piper).chmod(0o755)
    host = pub.write("data/trunkcast/piper/voices/en_US-ljspeech-medium.onnx", "")
    quotes = pub.write("mine.onnx", "")
    pub.configure("[podcast]\nengine = piper\nquote_voice = mine.onnx\n")
    write_episode(pub, DAY, "One.\n\n> Quoted.\n\nLast one.\n")
    pub.run("speak", env={"XDG_DATA_HOME": str(pub.path / "data")})
    assert take_said(pub) == [str(host), str(quotes)]
    assert [round(end - start, 1) for start, end, _ in cues_of(mp3_of(pub))] == [0.4, 0.7, 0.9]
