"""What a commit holds by mistake reaches no output."""

from facts import files_holding

SECRETS = {
    ".env": "DB_PASSWORD=marmalade\nANYTHING=marmalade\n",
    "ci/.netrc": "machine example.org\nlogin ada\npassword marmalade\n",
    "k8s/db.yaml": "kind: Secret\ndata:\n" + "  pad: a\n" * 9 + "  dsn: marmalade\n",
    "aws.cfg": "aws_secret_access_key = marmalade\n",
    "compose.yml": "environment:\n  POSTGRES_PASSWORD: marmalade\n",
    "call.sh": 'curl -H "Authorization: Bearer marmalade-7" https://example.org\n',
    "app/db.py": 'URL = "postgres://ada:marmalade@localhost/jobs"\n',
    "app/mail.py": 'def send(password="marmalade"):\n    pass\n',
}


def test_credentials_that_are_added_changed_or_removed(repo, pub):
    repo.commit("Start")
    for name, text in SECRETS.items():
        repo.commit(f"Add {name}", {name: text})
        changed = repo.commit(f"Change {name}", {name: text.replace("marmalade", "marmalade2")})
        repo.commit(f"Remove {name}\n\nIt had DB_PASSWORD=marmalade in it.", {name: None})
    pub.publish()
    assert files_holding(pub.path, "marmalade") == []
    assert "[masked]" in pub.commit(changed)[1]
    assert "marmalade" not in pub.run("changelog").stdout + pub.run("explain", changed).stdout


def test_a_subject_reorders_no_text_around_it(repo, pub):
    repo.commit("Fix the \u202eeueuq\u2067 (#7)")
    pub.publish()
    printed = pub.run("changelog").stdout + pub.run("digest", "2026-03-02").stdout
    assert printed.count("the eueuq") >= 2 and "\u202e" not in printed
    assert files_holding(pub.content, "\u202e") == files_holding(pub.site, "\u2067") == []


def test_a_mark_that_reorders_is_not_printed_from_a_page(repo, pub):
    repo.commit("Start")
    sha = repo.commit("Fix the queue")
    pub.publish()
    pub.edit(pub.commit_path(sha), title="Fix the \u202eeueuq")
    printed = pub.run("changelog", "HEAD~..").stdout
    assert "Fix the eueuq" in printed and "\u202e" not in printed
