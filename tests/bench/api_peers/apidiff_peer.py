"""Go: the incompatible changes that apidiff lists. Ours are true only if it lists them."""

import json
import re
import shutil
from pathlib import Path

from measure import TOOLS

from . import Change, Verdict, is_within, run

APIDIFF = TOOLS / "apidiff/apidiff"


def fetch(name: str, version: str, into: Path) -> None:
    major = version.split(".")[0]
    module = name if major in ("v0", "v1") or "+" in version else f"{name}/{major}"
    found = json.loads(
        run("go", "mod", "download", "-json", f"{module}@{version}", cwd=into.parent)
    )
    shutil.copytree(found["Dir"], into, copy_function=shutil.copyfile)
    run("chmod", "-R", "u+w", into)


def export(folder: Path) -> tuple[Path, str, str]:
    """apidiff's file for a module, the module's path, and the name of the package at its top."""
    module = run("go", "list", "-m", cwd=folder).strip()
    file = folder.with_name(folder.name + ".export")
    if not file.exists():
        run("go", "mod", "tidy", "-e", cwd=folder)
        run(APIDIFF, "-m", "-w", file, module, cwd=folder)
    return file, module, run("go", "list", "-e", "-f", "{{.Name}}", ".", cwd=folder).strip()


def judge(_name: str, old: Path, new: Path, _ours: list[Change]) -> Verdict:
    (old_file, module, top), (new_file, _, _) = export(old), export(new)
    breaks = set()
    for line in run(APIDIFF, "-m", "-incompatible", old_file, new_file).splitlines():
        # A new major version renames every type of the module, which is one change and not many.
        sides = re.search(r": changed from (.*) to (.*)", re.sub(r"/v\d+\b", "", line))
        if sides and sides[1] == sides[2]:
            continue
        if gone := re.fullmatch(r"- package (\S+): removed", line):
            breaks.add(gone[1])
        elif found := re.match(r"- (.+?)(?:, method set of [^:]+)?: ", line):
            name = re.sub(r"[(*)]|\[.*?\]", "", found[1])
            breaks.add(name[2:] if name.startswith("./") else f"{top}.{name}")

    def covers(change: Change, broken: str) -> bool:
        # It names a promoted method by its unexported type, and we by one that users can write.
        if (inner := re.search(r"\.([a-z]\w*)\.(\w+)$", broken)) and change["before"]:
            return f"{inner[1]}) {inner[2]}(" in change["before"]
        return is_within(broken, [change["name"]]) or is_within(change["name"], [broken])

    def confirms(change: Change) -> bool | None:
        # It compares packages by their paths inside the module, and knows of no settings.
        if change["name"] == module:
            return None
        return any(covers(change, name) for name in breaks)

    return Verdict(breaks, covers, confirms)
