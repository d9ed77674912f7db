"""A stand-in for GitHub Actions and Pages. It runs a workflow's own shell steps and conditions, on
fresh clones of a local remote; actions, and steps that install something, are stood in for.

Run as a program under the name gh or curl, it answers from the file that HUB names.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

ADDRESS = "https://example.org/larkspool"


def evaluate(expression, context):
    def translate(match):
        word = match[0]
        operators = {"&&": " and ", "||": " or ", "!": " not ", "cancelled()": "False"}
        if word[0] == "'" or word == "!=":
            return word
        return operators.get(word) or repr(context.get(word, ""))

    text = str(expression).strip().removeprefix("${{").removesuffix("}}").replace("\n", " ")
    return eval(re.sub(r"'[^']*'|!=|&&|\|\||!|cancelled\(\)|[\w.-]+", translate, text).strip())


def expand(values, context):
    def value(match):
        return str(evaluate(match[1], context) or "")

    return {name: re.sub(r"\$\{\{(.*?)}}", value, str(text)) for name, text in values.items()}


def assignments(path):
    return dict(line.split("=", 1) for line in path.read_text().splitlines())


class Hub:
    def __init__(self, folder, remote, program):
        self.folder, self.remote = folder, remote
        self.state_path = folder / "hub.json"
        self.live = folder / "live"
        self.update(source=None, deployed=[], failures=0, open=False, merged="", calls=[])
        (folder / "bin").mkdir()
        (folder / "bin/trunkcast").symlink_to(program)
        stand_in = f'exec {sys.executable} {__file__} "$(basename "$0")" "$@"'
        for name, script in {"gh": stand_in, "curl": stand_in, "sleep": ""}.items():
            (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / "bin" / name).chmod(0o755)

    @property
    def state(self):
        return json.loads(self.state_path.read_text()) if self.state_path.exists() else {}

    def update(self, **keys):
        self.state_path.write_text(json.dumps(self.state | keys))

    def run(self, workflow, env, event):
        """Returns each job's result. `log` then has what was printed, and `ran` the steps."""
        self.log, self.ran = "", []
        context = {"github.repository": "acme/larkspool"} | event
        env = env | expand(workflow["env"], context) | {"HUB": str(self.state_path)}
        env |= {"PATH": f"{self.folder}/bin:{env['PATH']}"}
        env |= {"GITHUB_EVENT_NAME": event["github.event_name"]}
        results = {}
        for name, job in workflow["jobs"].items():
            results[name] = "skipped"
            if evaluate(job.get("if", "'always'"), context):
                own = dict(context)
                results[name] = self.run_job(job, env | job.get("env", {}), own)
                for key, value in expand(job.get("outputs", {}), own).items():
                    context[f"needs.{name}.outputs.{key}"] = value
            context[f"needs.{name}.result"] = results[name]
        return results

    def run_job(self, job, env, context):
        temp = Path(tempfile.mkdtemp(dir=self.folder))
        clone = temp / "larkspool"
        clone.mkdir()
        env |= {"GITHUB_WORKSPACE": str(clone), "RUNNER_TEMP": str(temp)}
        here = clone / job.get("defaults", {}).get("run", {}).get("working-directory", ".")
        for step in job["steps"]:
            context |= {f"env.{name}": value for name, value in env.items()}
            if not evaluate(step.get("if", "'always'"), context):
                continue
            self.ran.append(step.get("name") or step["uses"])
            if "uses" in step:
                outputs = self.act(step["uses"], expand(step.get("with", {}), context), clone, env)
            elif step["name"].startswith("Install"):
                outputs = {}
            else:
                files = {name: temp / name for name in ("GITHUB_OUTPUT", "GITHUB_ENV")}
                for path in files.values():
                    path.write_text("")
                done = subprocess.run(
                    ["bash", "-eo", "pipefail", "-c", step["run"]],
                    cwd=here,
                    env=env | files | expand(step.get("env", {}), context),
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    check=False,
                )
                self.log += done.stdout
                if done.returncode and not step.get("continue-on-error"):
                    return "failure"
                outputs = assignments(files["GITHUB_OUTPUT"])
                env |= assignments(files["GITHUB_ENV"])
            context |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in outputs.items()}
        return "success"

    def act(self, action, inputs, clone, env):
        if "checkout" in action:
            command = ["git", "clone", "-q", f"file://{self.remote}", clone]
            subprocess.run(command, env=env, check=True)
        if "configure-pages" in action:
            return {"base_url": ADDRESS}
        if "upload-pages-artifact" in action:
            self.update(artifact=inputs["path"])
            return {"artifact_id": "1"}
        return {}


def deploy(state, live, words):
    """As Pages may do, it never serves a second deployment of one version."""
    version = next(word for word in words if word.startswith("pages_build_version=")).split("=")[1]
    if state["failures"]:
        state["failures"] -= 1
    elif version not in state["deployed"]:
        state["deployed"].append(version)
        shutil.rmtree(live, ignore_errors=True)
        shutil.copytree(state["artifact"], live)


def gh(state, live, words):
    """The reply, as JSON."""
    path = next((word.split("/", 3)[3] for word in words if word.startswith("repos/")), "")
    state["calls"].append(path)
    if words[:2] == ["pr", "create"]:
        state["open"] = True
    elif words[:2] == ["pr", "list"] and "merged" in words:
        return [{"mergedAt": state["merged"]}] * bool(state["merged"])
    elif words[:2] == ["pr", "list"]:
        return [{"number": 1, "isCrossRepository": False}] * state["open"]
    elif path == "pages":
        return {
            "build_type": "legacy" if state["source"] else "workflow",
            "source": state["source"],
        }
    elif path == "pages/deployments":
        deploy(state, live, words)
    elif path.startswith("pages/deployments/"):
        served = path.split("/")[2] in state["deployed"]
        return {"status": "succeed" if served else "deployment_failed"}
    return {}


def now():
    return f"{datetime.now(UTC):%FT%TZ}"


def main(name, words):
    state_path = Path(os.environ["HUB"])
    live = state_path.parent / "live"
    if name == "curl" and words[-1].startswith(ADDRESS):
        page = words[-1].removeprefix(ADDRESS + "/") or "index.html"
        print(200 if (live / page).exists() else 404)
    elif name == "curl":
        print('{"value": "identity"}')
    else:
        state = json.loads(state_path.read_text())
        reply = json.dumps(gh(state, live, words))
        state_path.write_text(json.dumps(state))
        query = words[words.index("--jq") + 1] if "--jq" in words else "."
        subprocess.run(["jq", "-r", query], input=reply, text=True, check=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
