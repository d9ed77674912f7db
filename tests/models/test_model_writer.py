"""A real Ollama server writes about real commits, and judges the labelled sentences.

Each test starts no more work after MODEL_MINUTES (15). The commits come in turn from MODEL_REPOS, a
list of paths with spaces between them, by default this repository. What it wrote is left in
sentences.json beside the model, for someone to judge.
"""

import json
import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from harness import ROOT, TOOLS, Publication, git
from model_figures import is_copied, judge_labelled

REPOS = os.environ.get("MODEL_REPOS", "").split() or [ROOT]
SECONDS = 60 * float(os.environ.get("MODEL_MINUTES", "15"))
THREADS = os.environ.get("MODEL_THREADS", str(os.cpu_count()))
MIN_BODY_WORDS = 25
SETTINGS = "budget = 1500\ntimeout = 590\n"
OLLAMA = TOOLS / "ollama/bin/ollama"


def is_ready(url):
    try:
        with urllib.request.urlopen(url, timeout=5):
            return True
    except OSError:
        return False


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", tmp_path / "server.log"
    env = {**os.environ, "HOME": str(tmp_path), "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    modelfile = tmp_path / "Modelfile"
    chat = Path(__file__).with_name("chat.modelfile").read_text()
    modelfile.write_text(f"FROM {TOOLS}/model/smollm3.gguf\nPARAMETER num_thread {THREADS}\n{chat}")
    serve = [OLLAMA, "serve"]
    with log.open("w") as out, subprocess.Popen(serve, env=env, stdout=out, stderr=out) as process:
        try:
            while not is_ready(url):
                assert process.poll() is None, log.read_text()
                time.sleep(0.5)
            create = [OLLAMA, "create", "local", "-f", modelfile]
            subprocess.run(create, env=env, check=True, capture_output=True)
            yield url
        finally:
            process.terminate()  # which also stops its runner


def explained_commits(repo):
    log = git(repo, "log", "--first-parent", "-1000", "--format=%H %b%x00")
    entries = [entry.split() for entry in log.split("\0")]
    return [(repo, words[0]) for words in entries if len(words) > MIN_BODY_WORDS]


def test_a_real_judge_lets_few_false_sentences_through(server, tmp_path):
    def judge(request):
        body, kind = json.dumps(request).encode(), {"Content-Type": "application/json"}
        forwarded = urllib.request.Request(f"{server}/v1/chat/completions", body, kind)
        with urllib.request.urlopen(forwarded) as reply:
            return reply.status, reply.read().decode()

    end = time.monotonic() + SECONDS
    for counts in judge_labelled(tmp_path, judge, SETTINGS):
        print(dict(counts), flush=True)
        if time.monotonic() > end:
            break
    assert counts["hearings"] > 0
    assert counts["false passed"] <= counts["false"] / 4


def test_a_real_writer_is_held_to_its_evidence(server, tmp_path):
    pub = Publication(tmp_path / "publication")
    pub.configure(f"[model]\nurl = {server}\nname = local\n{SETTINGS}")
    results, end = [], time.monotonic() + SECONDS
    in_turn = zip(*map(explained_commits, REPOS), strict=False)
    for repo, sha in (commit for turn in in_turn for commit in turn):
        page = json.loads(pub.run("explain", sha, "--repo", repo, "--format", "json").stdout)
        dropped = [reason for reason in page["reasons"] if reason["decision"] == "model, dropped"]
        results.append({"sha": sha, "model": page.get("model"), "dropped": dropped})
        (TOOLS / "model/sentences.json").write_text(json.dumps(results, indent=1))
        kept = page.get("model", {}).get("sentences", [])
        message = git(repo, "log", "-1", "--format=%B", sha)
        copied = sum(is_copied(sentence["text"], message) for sentence in kept)
        print(f"{sha:.7}: {len(kept)} kept ({copied} copied), {len(dropped)} dropped", flush=True)
        assert all(sentence["cites"] for sentence in kept)
        if time.monotonic() > end:
            break
    assert any(result["model"] for result in results)
