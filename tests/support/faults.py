"""Interrupts real runs at seeded moments, and checks what is left."""

import os
import random
import shutil
import signal
import subprocess
import time

from harness import TRUNKCAST, Publication, Repo
from links import broken_links


def busy_history(repo, days):
    for day in days:
        for number in range(3):
            repo.commit(
                f"spool: add stage {number} of day {day} (#{day}{number})",
                {f"src/part{number}/stage{day}.c": f"int stage_{day}(void) {{ return 0; }}\n"},
                author=("Ada Quill", "Bram Osk", f"Guest {day}")[number],
                when=f"2026-03-{day:02}T1{number}:00:00",
            )


def start(pub, *arguments):
    return subprocess.Popen(
        [TRUNKCAST, "publish", *(["--repo", pub.repo] if pub.repo else []), *arguments],
        cwd=pub.path,
        env=pub.environment(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def sections(*repos):
    return "".join(f"[repo {repo.path.name}]\nrepo = {repo}\n" for repo in repos)


class Interrupter:
    """Even seeds interrupt a first run. Odd ones interrupt a run that closes a draft, adds days
    and a release, hides a page and retires audio. With `several`, both are of two repositories
    that share hashes and a tag, and the odd run is the one that gains the second."""

    def __init__(self, folder, several=False):
        self.folder = folder
        repo = Repo(folder / "larkspool")
        busy_history(repo, (2, 3))
        first = Publication(folder / "0", repo)
        later = Publication(folder / "1", repo)
        settings = "[podcast]\nkeep = 2\n"
        later.configure(settings)
        later.publish(audio=True, now="2026-03-03T20:00:00")
        later.edit(later.commit_path(repo.head()), hidden=True)
        busy_history(repo, (9,))
        repo.git("tag", "v1.0.0")
        if several:
            fork = Repo(folder / "wrenspool")
            busy_history(fork, (2, 4))
            fork.git("tag", "v1.0.0")
            settings += sections(repo, fork) + f"withhold = {fork.git('rev-parse', 'HEAD~1')}\n"
        for pub in (first, later):
            pub.configure(settings)
        self.repo = None if several else repo
        self.clean = [self.clean_run(case) for case in (0, 1)]

    def copy(self, case):
        work = self.folder / "work"
        shutil.rmtree(work, ignore_errors=True)
        return Publication(shutil.copytree(self.folder / str(case), work), self.repo)

    def clean_run(self, case):
        pub = self.copy(case)
        began = time.monotonic()
        pub.publish(audio=True)
        return time.monotonic() - began, pub.snapshot()

    def try_once(self, seed, number):
        """Says whether the signal came before the run had ended."""
        duration, expected = self.clean[seed % 2]
        pub = self.copy(seed % 2)
        chance = random.Random(seed)
        run = start(pub)
        # Speaking takes most of the time and few of the writes, so some kills wait for a file.
        if seed % 4 < 2:
            time.sleep(chance.uniform(0, duration))
        else:
            awaited = pub.path / chance.choice([n for n in expected if not (pub.path / n).exists()])
            while not os.path.exists(awaited) and run.poll() is None:
                time.sleep(0.0002)
        run.send_signal(number)
        run.communicate()
        assert run.returncode in (0, -number), seed
        if (pub.site / "index.html").exists():
            assert broken_links(pub.site, finished=False) == [], seed
        pub.publish(audio=True)
        assert pub.snapshot() == expected, seed
        return run.returncode != 0
