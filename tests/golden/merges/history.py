"""Merged branches, with no forge and no settings: a pull request, a topic and a release."""

NOW = "2026-03-04T12:00:00"
PAGES = ["release/v0.1.0.html", "commits.xml"]

CLIENT = """\
def fetch(url):
    return get(url)
"""


def history(repo):
    repo.commit("Start the client", {"lark/client.py": CLIENT, "docs/usage.md": "# Usage\n"})

    repo.git("checkout", "-q", "-b", "retries")
    repo.commit(
        "client: retry a request that timed out\n\n"
        "A single timeout failed the whole job. `fetch` now tries three times before it gives up.",
        {"lark/client.py": CLIENT.replace("url)", "url, retries=3)")},
        author="Bram Osk",
        when="2026-03-03T09:00:00",
    )
    repo.commit("Address review", {"tests/test_client.py": "TRIES = 3\n"}, author="Bram Osk")
    repo.git("checkout", "-q", "main")
    repo.merge("Merge pull request #7 from bram/retries\n\nRetry requests that time out", "retries")

    repo.git("checkout", "-q", "-b", "di/usage")
    repo.commit(
        "docs: describe <timeouts> & retries",
        {"docs/usage.md": "# Usage\n\nA request is tried three times.\n"},
        author="Dóra Ilmer <dora@example.org>",
    )
    repo.git("checkout", "-q", "main")
    repo.merge("Merge branch 'di/usage'", "di/usage")
    repo.git("tag", "v0.1.0")
