"""Real git repositories with fixed dates, and the real program run on them."""

import hashlib
import json
import os
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRUNKCAST = os.environ.get("TRUNKCAST", str(ROOT / "build/trunkcast"))
TOOLS = Path(os.environ.get("TRUNKCAST_TOOLS", ROOT / "build/tools"))

START = "2026-03-02T09:00:00+00:00"
NOW = "2026-03-20T12:00:00+00:00"
COVERS = {}  # by repository's name: the cached files of the first publication that drew one


def moment(when):
    """A datetime from ISO text. A bare day means its noon, and no zone means UTC."""
    if isinstance(when, str):
        when = datetime.fromisoformat(when if len(when) > 10 else when + "T12:00:00")
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def environment(**extra):
    """Ours, without the user's tokens and git settings."""
    theirs = (
        "GIT_",
        "GITHUB_",
        "GITLAB_",
        "GITEA_",
        "FORGEJO_",
        "CI_",
        "TRUNKCAST_MODEL_",
        "TRUNKCAST_DEFAULT_",
    )
    env = {k: v for k, v in os.environ.items() if not k.startswith(theirs)}
    for name in ("GH_TOKEN", "GH_HOST", "SOURCE_DATE_EPOCH"):
        env.pop(name, None)
    return env | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"} | extra


def git(folder, *args, input=None, env=None):
    """What git printed, trimmed."""
    done = subprocess.run(
        ["git", "-C", str(folder), *map(str, args)],
        input=input.encode() if isinstance(input, str) else input,
        env=environment(**(env or {})),
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace").strip()


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def snapshot(folder):
    """The digest of each file below `folder`, by relative path."""
    return {
        str(path.relative_to(folder)): hashlib.sha1(path.read_bytes()).hexdigest()
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file()
    }


def read_page(path):
    """A content file's front matter and body."""
    text = Path(path).read_text(encoding="utf-8")
    front, end = json.JSONDecoder().raw_decode(text)
    return front, text[end:].lstrip("\n")


class Repo:
    """A work tree on `main`. Each commit is a minute after the last unless `when` is given."""

    def __init__(self, path, origin=None):
        self.path = Path(path)
        self.clock = moment(START)
        self.count = 0
        self.path.mkdir(parents=True, exist_ok=True)
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", "main", "--template=")
        if origin:
            self.git("remote", "add", "origin", origin)

    def __fspath__(self):
        return str(self.path)

    __str__ = __fspath__

    def git(self, *args, input=None, author="Ada Quill", when=None):
        if when:
            self.clock = moment(when)
        name, _, address = author.partition(" <")
        address = address.rstrip(">") or name.lower().replace(" ", ".") + "@example.org"
        stamp = f"@{int(self.clock.timestamp())} {self.clock:%z}"
        env = {}
        for role in ("AUTHOR", "COMMITTER"):
            env |= {f"GIT_{role}_NAME": name, f"GIT_{role}_EMAIL": address}
            env[f"GIT_{role}_DATE"] = stamp
        return git(self.path, *args, input=input, env=env)

    def commit(self, message, files=None, author="Ada Quill", when=None):
        """`files` maps paths to text, bytes or None (delete). By default one file changes."""
        self.count += 1
        self.clock += timedelta(minutes=1)
        if files is None:
            files = {"src/spool/queue.c": f"static int revision = {self.count};\n"}
        for name, data in files.items():
            if data is None:
                (self.path / name).unlink()
            else:
                write(self.path / name, data)
        self.git("add", "-A", "-f")
        flags = ["-q", "--allow-empty", "--allow-empty-message", "--cleanup=verbatim", "-F-"]
        self.git("commit", *flags, input=message, author=author, when=when)
        return self.head()

    def merge(self, message, *branches, author="Mel Merger", when=None):
        self.clock += timedelta(minutes=1)
        self.git("merge", "-q", "--no-ff", "-m", message, *branches, author=author, when=when)
        return self.head()

    def head(self):
        return self.git("rev-parse", "HEAD")


class Publication:
    """A publication's folder. `now` is the time that the program believes in."""

    def __init__(self, path, repo=None):
        self.path = Path(path)
        self.content = self.path / "content"
        self.site = self.path / "site"
        self.cache = self.path / ".trunkcast"
        self.repo = repo
        self.now = NOW
        self.path.mkdir(parents=True, exist_ok=True)

    def environment(self, now=None, env=None):
        epoch = str(int(moment(now or self.now).timestamp()))
        return environment(**{"SOURCE_DATE_EPOCH": epoch} | (env or {}))

    def run(self, *args, status=0, now=None, env=None, input=None):
        """Runs trunkcast in the folder, and checks its exit status unless `status` is None."""
        done = subprocess.run(
            [TRUNKCAST, *map(str, args)],
            cwd=self.path,
            env=self.environment(now, env),
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        assert status is None or done.returncode == status, (done.returncode, done.stderr)
        return done

    def publish(self, *args, audio=False, **options):
        source = ["--repo", self.repo] if self.repo else []
        # Drawing the cover is a third of a small first run, and its file is named by its design.
        covers = self.cache / "cover"
        if self.repo and not options.get("status") and not self.content.exists():
            for name, picture in COVERS.get(Path(self.repo).name, {}).items():
                write(covers / name, picture)
        done = self.run("publish", *source, *([] if audio else ["--no-audio"]), *args, **options)
        if self.repo and not (self.path / "trunkcast.ini").exists() and covers.is_dir():
            drawn = {path.name: path.read_bytes() for path in covers.glob("*.png")}
            COVERS.setdefault(Path(self.repo).name, drawn)
        return done

    def write(self, name, data):
        return write(self.path / name, data)

    def configure(self, text):
        return self.write("trunkcast.ini", text)

    def commit_path(self, sha):
        """The commit's content file, or None."""
        return next(self.content.glob(f"commits/*/*/*/{sha}.md"), None)

    def commit(self, sha):
        return read_page(self.commit_path(sha))

    def commits(self):
        return {path.stem for path in self.content.glob("commits/*/*/*/*.md")}

    def episode(self, day):
        return read_page(self.content / f"episodes/{day}.md")

    def episodes(self):
        return sorted(path.stem for path in self.content.glob("episodes/*.md"))

    def edit(self, path, body=None, **keys):
        """Changes a content file as a person would, leaving its checksum."""
        front, old_body = read_page(path)
        write(Path(path), json.dumps(front | keys, indent=2) + "\n\n" + (body or old_body))

    def snapshot(self):
        """The digest of each file of content/ and site/."""
        return {
            f"{folder.name}/{name}": digest
            for folder in (self.content, self.site)
            for name, digest in snapshot(folder).items()
        }
