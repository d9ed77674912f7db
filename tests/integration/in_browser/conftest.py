"""One publication, and tabs of real browsers to read it in."""

import pytest
from browser import chromium, firefox, serve
from harness import Publication, Repo
from readers import HOSTILE

STORY = """

The journal writer called fsync once per record, so a burst of small jobs stalled the whole queue.
Records now collect in a batch that is flushed when it is full. A job is acknowledged only once its
batch is on disk. This lets one disk accept 3x more jobs per second.

- Add `batch_ms` to the config file
- Keep the old behaviour when `batch_ms` is 0
"""


def make_history(repo):
    """Commits of every sort that a page shows differently, by name."""
    made = {}

    def commit(name, message, path, **options):
        code = f"int {name}(void) {{ return {'1 + ' * 60}1; }}\n"
        made[name] = repo.commit(message, {path: code}, **options)

    commit("first", "[spool][1/N] Split the journal writer (#405)", "src/spool/journal.c")
    repo.git("tag", "v1.0.0")
    commit(
        "second",
        f"[spool][2/N] Combine fsync calls (#412){STORY}",
        "src/spool/journal.c",
        when="2026-03-03",
    )
    commit(
        "closes",
        "Close two\n\nFixes CVE-2026-12345.\n\nCloses #77\nCloses #4120",
        "src/a.c",
        author="Łukasz Ali",
    )
    commit("valid", "Validate Ali's names (#41)", "lib/src/a.c")
    commit("fix", f"fix(cli): reject empty names (#413){STORY}", "src/cli/args.c", author="Zoë Osk")
    commit("breaking", "feat(cli)!: drop --old\n\nBREAKING CHANGE: use --new.", "src/cli/main.c")
    message = f"Hostile {HOSTILE}\n\n{HOSTILE} [a](javascript:hit=1) ![b](https://b.invalid/c.png)"
    commit("hostile", message, 'src/"><svg onload=hit=1>.c', author='&lt;b onclick=hit=1 "Mal"')
    commit(
        "long",
        "Long " + "w" * 495,
        f"src/{'deep/' * 20}{'n' * 200}.c",
        author="N" * 200,
        when="2026-03-04",
    )
    commit("arabic", "إصلاح تسرب الذاكرة في `journal` عند الإغلاق", "src/spool/a.c", author="ليلى")
    made["huge"] = repo.commit("Add data", {f"data/{n}.txt": f"{n}\n" for n in range(3000)})
    commit(
        "revert",
        f'Revert "fix(cli): reject empty names"\n\nThis reverts commit {made["fix"]}.',
        "src/cli/args.c",
    )
    repo.git("tag", "v1.1.0")
    commit("dropped", "Add a mistake", "src/spool/b.c")
    return made


@pytest.fixture(scope="session")
def pub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    repo = Repo(folder / "larkspool", "https://github.com/lark/larkspool")
    pub = Publication(folder / "publication", repo)
    pub.made = make_history(repo)
    pub.write(
        "content/about.md", "# About\n\nSee [the news](index.html).\n\n|a|b|\n|-|-:|\n|c|1|\n"
    )
    pub.publish("--offline")
    repo.git("reset", "-q", "--hard", "HEAD^")
    with serve(pub.site, "/news/daily/") as pub.url:
        pub.publish("--offline", "--base-url", pub.url, audio=True)
        yield pub


@pytest.fixture
def pub_of(tmp_path):
    def publish(repo):
        publication = Publication(tmp_path / "own", repo)
        publication.publish("--offline")
        return publication

    return publish


@pytest.fixture(scope="session")
def browser(request):
    """Chromium, unless the test is marked `in_both`."""
    with {"chromium": chromium, "firefox": firefox}[getattr(request, "param", "chromium")]() as it:
        yield it


@pytest.fixture
def tab(browser, pub):
    """Opens tabs. None may log an error, run hostile text or ask for what is not the site's."""
    faults, pages = [], []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:")):
            faults.append(request.url)

    def open_tab(**options):
        page = browser.new_page(**options)
        page.set_default_timeout(20_000)
        page.on("request", check)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.faults = faults
        pages.append(page)
        return page

    yield open_tab
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(params=["file", "sub-path"])
def root(request, pub):
    return pub.site.as_uri() + "/" if request.param == "file" else pub.url
