"""Invented content/ files, for testing render without the stages before it."""

import hashlib
import json

from harness import Publication

FORGE = "https://github.com/lark/larkspool"


def sha_of(name):
    return hashlib.sha1(str(name).encode()).hexdigest()


class Record(Publication):
    """A publication whose pages the test writes. Each commit is a second after the last."""

    def __init__(self, path):
        super().__init__(path)
        self.count = 0
        self.show()
        # The cover takes longer to draw than a small site takes to render.
        self.settings()

    def settings(self, site=""):
        self.configure(f"[podcast]\nenabled = false\n[site]\n{site}\n")

    def show(self, **keys):
        show = {"format": 1, "id": "0b0e7c0e-6c1a-5d52-9a55-1d3f6f0a7c11", "name": "Larkspool"}
        show |= {"branch": "main", "forge": FORGE, "timezone": "UTC"} | keys
        self.write("content/show.json", json.dumps(show))

    def areas(self, **names):
        areas = [{"id": id, "name": name} for id, name in names.items()]
        self.write("content/areas.json", json.dumps({"format": 1, "areas": areas}))

    def page(self, path, type, day, body, **keys):
        time = f"{day}T{self.count // 3600:02}:{self.count // 60 % 60:02}:{self.count % 60:02}Z"
        front = {"format": 1, "type": type, "date": time, "day": day} | keys
        return self.write(f"content/{path}.md", f"{json.dumps(front)}\n\n{body}\n")

    def add_commit(self, title=None, day="2026-03-03", body="Some words.", **keys):
        self.count += 1
        sha = sha_of(self.count)
        keys = {"area": "spool", "kind": "fix", "authors": ["Ada Quill"]} | keys
        path = f"commits/{day.replace('-', '/')}/{sha}"
        self.page(path, "commit", day, body, sha=sha, title=title or f"Change {self.count}", **keys)
        return sha

    def add_episode(self, day, commits, body="Hello.", **keys):
        keys = {"title": f"Larkspool: News of {day}", "guid": f"guid-{day}"} | keys
        keys |= {"commits": commits, "stories": commits[:3]}
        return self.page(f"episodes/{day}", "episode", day, body, **keys)

    def add_report(self, week, monday, commits, body="## Spool\n\nA week.", **keys):
        keys |= {"title": f"Week {week}", "commits": commits}
        return self.page(f"reports/{week}", "report", monday, body, **keys)

    def add_release(self, tag, day, commits, body="## Fixed\n\nThings.", **keys):
        keys |= {"title": f"Larkspool {tag}", "tag": tag, "commits": commits}
        return self.page(f"releases/{tag}", "release", day, body, **keys)

    def render(self, *args, **options):
        return self.run("render", *args, **options)

    def read(self, name):
        return (self.site / name).read_text(encoding="utf-8")

    def touched(self):
        """What tells whether each file of site/ was replaced, even by the same bytes."""
        files = (path for path in self.site.rglob("*") if path.is_file())
        return {
            path.relative_to(self.site).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in files
        }
