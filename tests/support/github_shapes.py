"""GitHub's objects, with every key that its OpenAPI description requires."""

import zlib

API = "https://api.github.example"
WEB = "https://github.example"


def urls(base, names):
    return {f"{name}_url": f"{base}/{name}" for name in names.split()}


def identity(kind, name):
    """Ids are past 32 bits, as GitHub's are."""
    number = (1 << 32) + zlib.crc32(f"{kind} {name}".encode())
    return {"id": number, "node_id": f"{kind}_{number}"}


def user(login):
    if login is None:
        return None
    url = f"{API}/users/{identity('U', login)['id']}"
    return {
        **identity("U", login),
        **urls(url, "avatar html followers following gists starred subscriptions organizations"),
        **urls(url, "repos events received_events"),
        "login": login,
        "url": url,
        "gravatar_id": "",
        "type": "Bot" if login.endswith("[bot]") else "User",
        "site_admin": False,
    }


def label(name, description=None):
    return {
        **identity("L", name),
        "url": f"{API}/labels/{identity('L', name)['id']}",
        "name": name,
        "description": description,
        "color": "ededed",
        "default": False,
        "archived_at": None,
        "archived_by": None,
    }


def repository(repo):
    owner, name = repo.split("/")
    url = f"{API}/repos/{repo}"
    counts = "forks forks_count stargazers_count watchers watchers_count size open_issues"
    flags = "private fork archived disabled has_issues has_projects has_wiki has_pages"
    return {
        **identity("R", repo),
        **urls(url, "html archive assignees blobs branches collaborators comments commits compare"),
        **urls(
            url, "contents contributors deployments downloads events forks git_commits git_refs"
        ),
        **urls(url, "git_tags git issue_comment issue_events issues keys labels languages merges"),
        **urls(url, "milestones notifications pulls releases ssh stargazers statuses subscribers"),
        **urls(url, "subscription tags teams trees clone hooks svn"),
        **dict.fromkeys([*counts.split(), "open_issues_count"], 0),
        **dict.fromkeys([*flags.split(), "has_downloads"], False),
        **dict.fromkeys(["description", "homepage", "language", "license", "mirror_url"]),
        **dict.fromkeys(["pushed_at", "created_at", "updated_at"], "2026-01-01T00:00:00Z"),
        "name": name,
        "full_name": repo,
        "owner": user(owner),
        "url": url,
        "default_branch": "main",
    }


def common_fields(pull):
    return {
        **{key: pull[key] for key in ("number", "title", "body", "draft")},
        **{f"{key}_at": pull[key] for key in ("created", "updated", "closed", "merged")},
    }


def pull_request(repo, pull):
    """An item of REST's list."""
    url = f"{API}/repos/{repo}/pulls/{pull['number']}"
    side = {"label": "main", "ref": "main", "sha": "0" * 40, "user": None, "repo": repository(repo)}
    links = "comments commits statuses html issue review_comments review_comment self"
    return {
        **identity("PR", pull["number"]),
        **common_fields(pull),
        **urls(url, "diff patch issue commits review_comments review_comment comments statuses"),
        **dict.fromkeys(["milestone", "assignee", "auto_merge"]),
        "url": url,
        "html_url": f"{WEB}/{repo}/pull/{pull['number']}",
        "state": "closed" if pull["closed"] else "open",
        "locked": False,
        "user": user(pull["author"]),
        "labels": [label(name, "") for name in pull["labels"]],
        "merge_commit_sha": pull["merge_sha"],
        "head": side,
        "base": side,
        "_links": {name: {"href": url} for name in links.split()},
        "author_association": "CONTRIBUTOR",
    }


def pull_node(repo, pull):
    """The answer to the GraphQL fragment that trunkcast sends."""
    issues = [
        {"number": number, "title": title, "repository": {"nameWithOwner": (*other, repo)[0]}}
        for number, title, *other in pull["issues"]
    ]
    return {
        **common_fields(pull),
        "user": pull["author"] and {"login": pull["author"]},
        "mergeCommit": pull["merge_sha"] and {"oid": pull["merge_sha"]},
        "labels": {"nodes": [{"name": name} for name in pull["labels"]]},
        "latestOpinionatedReviews": {
            "nodes": [{"state": state, "author": {"login": by}} for by, state in pull["reviews"]]
        },
        "closingIssuesReferences": {"nodes": issues},
    }
