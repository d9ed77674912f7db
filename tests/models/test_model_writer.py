"""A real llama-server retells real commits: MODEL_COMMITS (30), evenly from MODEL_REPOS.

That is a list of paths with spaces between them, and by default this repository.
What it wrote is left in sentences.json beside the model, for someone to judge.
"""

import json
import os
import re
import socket
import subprocess
import time
import urllib.request

import pytest
from harness import ROOT, TOOLS, Publication, git

REPOS = os.environ.get("MODEL_REPOS", "").split() or [ROOT]
COMMITS = int(os.environ.get("MODEL_COMMITS", "30"))
THREADS = os.environ.get("MODEL_THREADS", str(os.cpu_count()))
MIN_BODY_WORDS = 25


def is_ready(url):
    try:
        with urllib.request.urlopen(f"{url}/health", timeout=5):
            return True
    except OSError:
        return False


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", tmp_path / "server.log"
    command = [TOOLS / "llama/bin/llama-server", "--model", TOOLS / "model/smollm3.gguf"]
    command += ["--port", str(port), "--threads", THREADS, "--ctx-size", "4096", "--parallel", "1"]
    command += ["--reasoning", "off"]
    # The defaults are slow without AVX, which this build lacks.
    command += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as process:
        try:
            while not is_ready(url):
                assert process.poll() is None, log.read_text()
                time.sleep(0.5)
            yield url
        finally:
            process.kill()


def explained_commits(repo):
    log = git(repo, "log", "--first-parent", "-1000", "--format=%H %b%x00")
    entries = [entry.split() for entry in log.split("\0")]
    return [words[0] for words in entries if len(words) > MIN_BODY_WORDS][: COMMITS // len(REPOS)]


def test_a_real_model_is_held_to_its_evidence(server, tmp_path):
    pub = Publication(tmp_path / "publication")
    pub.configure(f"[model]\nurl = {server}\nname = local\nbudget = 1500\ntimeout = 590\n")
    results = []
    commits = [(repo, sha) for repo in REPOS for sha in explained_commits(repo)]
    for repo, sha in commits:
        done = pub.run("explain", sha, "--repo", repo, "--format", "json")
        page = json.loads(done.stdout)
        dropped = [reason for reason in page["reasons"] if reason["decision"] == "model, dropped"]
        results.append({"sha": sha, "model": page.get("model"), "dropped": dropped})
        (TOOLS / "model/sentences.json").write_text(json.dumps(results, indent=1))

    records = [result["model"] for result in results if result["model"]]
    kept = sum(len(record["sentences"]) for record in records)
    written = kept + sum(record["dropped"] for record in records)
    used = sum(record["used"] for record in records)
    print(f"\n{len(results)} commits, {len(records)} answered, {used} retold;", end=" ")
    print(f"{kept} of {written} sentences kept")

    assert len(records) >= 0.8 * len(results)
    assert used > 0
    for record in records:
        for sentence in record["sentences"]:
            cited = " ".join(p["text"] for p in record["evidence"] if p["n"] in sentence["cites"])
            names = re.findall(r"\b\w+_\w+\b|\b\d{2,}\b", sentence["text"])
            assert [name for name in names if name.lower() not in cited.lower()] == []
