"""Speaking 30 episodes, beside `espeak-ng | ffmpeg -af loudnorm` on the same words."""

import shutil
import sys
import tempfile
from pathlib import Path

import measure
from measure import TRUNKCAST

sys.path.append(str(measure.ROOT / "tests/support"))
from sound import spoken_text, write_real_episodes  # noqa: E402

EPISODES = 30
FEW = 10
# With trunkcast's own voice, rate and format, so that both make the same amount of sound.
PIPELINE = """set -e -o pipefail
for script in *.txt; do
    espeak-ng -v en-gb-x-rp -s 150 --stdout -f "$script" |
        ffmpeg -v error -y -i - -af loudnorm=I=-16:TP=-1 -ac 1 -ar 44100 -b:a 96k "$script.mp3"
done
"""


def speak(folder, keep):
    (folder / "trunkcast.ini").write_text(f"[podcast]\nkeep = {keep}\n")
    shutil.rmtree(folder / "site/audio", ignore_errors=True)
    return measure.run([TRUNKCAST, "speak", "-C", folder])


def main(repo):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_real_episodes(TRUNKCAST, repo, folder, EPISODES)
        scripts = spoken_text(TRUNKCAST, folder)
        for key, words in scripts.items():
            (folder / f"{key}.txt").write_text(words, encoding="utf-8")
        # Each takes long enough for one run to tell.
        theirs = measure.run(["bash", "-c", PIPELINE], cwd=folder)
        few = speak(folder, FEW)
        ours = speak(folder, EPISODES)
        again = measure.median([TRUNKCAST, "speak", "-C", folder])

    measure.report(
        f"speak {len(scripts)} episodes / espeak-ng | ffmpeg, wall",
        ours.wall / theirs.wall,
        0.25,
        f"{ours.wall:.1f} s ({ours.cpu:.1f} of CPU) and {theirs.wall:.1f} s ({theirs.cpu:.1f})",
    )
    # The peak follows the longest episode, which the newest few need not include.
    measure.report(
        f"speak, peak memory of {len(scripts)} episodes / of {FEW}",
        ours.megabytes / few.megabytes,
        note=f"{ours.megabytes:.0f} MB and {few.megabytes:.0f} MB",
    )
    measure.report("speak with nothing new, seconds", again.wall)


if __name__ == "__main__":
    main(sys.argv[1])
