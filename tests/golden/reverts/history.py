"""A change that is reverted and lands again, and one that is reverted in part, in a closed week."""

NOW = "2026-03-10T12:00:00"
PAGES = ["commit/4b25c17*.html"]

CACHE = {"src/net/dns.c": "static int cache_seconds = 60;\n"}


def history(repo):
    repo.git("remote", "add", "origin", "https://gitlab.com/acme/larkspool.git")
    limits = repo.commit(
        "Limit the size of jobs and of their names",
        {"src/queue/size.c": "static int most = 4096;\n", "src/queue/name.c": "static int n;\n"},
    )
    cache = repo.commit(
        "Cache DNS answers\n\nEvery job looked its host up again. Answers are now kept a minute.",
        CACHE,
        author="Bram Osk",
    )
    repo.commit(
        f'Revert "Cache DNS answers"\n\nThis reverts commit {cache}.\n\n'
        "It broke failover, because a dead host stayed in the cache.",
        dict.fromkeys(CACHE),
        when="2026-03-03T09:00:00",
    )
    repo.commit(
        f'Partially revert "Limit the size of jobs and of their names"\n\n'
        f"This partially reverts commit {limits}. Long names are in use.",
        {"src/queue/name.c": None},
    )
    repo.commit(
        'Reland "Cache DNS answers"\n\nA host that fails is now dropped from the cache.',
        CACHE | {"src/net/failover.c": "static int forget_host;\n"},
        author="Bram Osk",
        when="2026-03-04T09:00:00",
    )
