"""Publishing the newest 2,000 commits (or COMMITS) from a SHA-256 copy, beside a SHA-1 copy."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import TRUNKCAST, median, report

COMMITS = int(os.environ.get("COMMITS", "2000"))


def git(repo: Path, *words: str, input: bytes | None = None) -> bytes:
    return subprocess.check_output(["git", "-C", repo, *words], input=input)


def export(repo: Path, stream: Path) -> None:
    """The trunk's newest commits, for fast-import. Submodules and missing blobs are left out."""
    log = git(repo, "rev-list", "--first-parent", "--reverse", f"-{COMMITS + 1}", "HEAD").split()
    batch = ["git", "-C", repo, "cat-file", "--batch"]
    with (
        subprocess.Popen(batch, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as objects,
        stream.open("wb") as out,
    ):

        def read(name: bytes) -> bytes | None:
            objects.stdin.write(name + b"\n")
            objects.stdin.flush()
            size = objects.stdout.readline().split()[-1]
            return objects.stdout.read(int(size) + 1)[:-1] if size.isdigit() else None

        parent = git(repo, "hash-object", "-t", "tree", os.devnull).strip()
        for sha in log:
            headers, _, message = read(sha).partition(b"\n\n")
            people = b"".join(re.findall(rb"^(?:author|committer) .*\n", headers + b"\n", re.M))
            out.write(b"commit refs/heads/main\n%sdata %d\n%s\n" % (people, len(message), message))
            for line in git(repo, "diff-tree", "-r", parent, sha).splitlines():
                facts, path = line.split(b"\t")
                _, mode, _, blob, status = facts.split()
                if status == b"D":
                    out.write(b"D %s\n" % path)
                elif mode != b"160000" and (data := read(blob)) is not None:
                    out.write(b"M %s inline %s\ndata %d\n%s\n" % (mode, path, len(data), data))
            parent = sha


def seconds_to_publish(stream: Path, objects: str) -> float:
    copy = stream.parent / objects / "project.git"
    copy.mkdir(parents=True)
    git(copy, "init", "-q", "--bare", "-b", "main", f"--object-format={objects}")
    with stream.open("rb") as source:
        subprocess.run(["git", "-C", copy, "fast-import", "--quiet"], stdin=source, check=True)
    git(copy, "repack", "-adfq")  # as a server would pack it
    folder = copy.parent / "news"

    def set_aside() -> None:
        if folder.exists():
            folder.rename(tempfile.mkdtemp(dir=copy.parent))
        subprocess.run(["sync"], check=True)

    publish = [TRUNKCAST, "publish", copy, "-C", folder, "--all", "--no-audio", "--offline"]
    return median(publish, set_aside).wall


def main(repo: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        stream = Path(scratch) / "stream"
        export(repo, stream)
        short, long = seconds_to_publish(stream, "sha1"), seconds_to_publish(stream, "sha256")
        note = f"{long:.2f} s; SHA-1 {short:.2f} s"
        report(f"cold, {COMMITS} commits in SHA-256, against SHA-1", long / short, 2, note)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
