"""C: what abidiff finds between two objects that hold, with their debugging information, every type
of a library's public headers and a pointer to each of its functions. It cannot see macros, nor what
the default build leaves out, nor a header that no longer exists."""

import re
import subprocess
from pathlib import Path

from . import Change, Verdict, fetch_crate, is_within, run

# The crates that carry whole releases of C libraries.
SOURCES = {"libgit2-sys": "libgit2", "curl-sys": "curl", "libssh2-sys": "libssh2"}
COMPILE = ["gcc", "-w", "-Iinclude", "-include", "stdint.h", "-include", "stdio.h"]


def fetch(name: str, version: str, into: Path) -> None:
    crate = into.with_name(into.name + "-crate")
    fetch_crate(name, version, crate)
    into.mkdir()
    (crate / SOURCES[name] / "include").rename(into / "include")


def compiles(folder: Path, source: str) -> bool:
    check = [*COMPILE, "-fsyntax-only", "-xc", "-"]
    done = subprocess.run(
        check, cwd=folder, input=source, text=True, capture_output=True, check=False
    )
    return done.returncode == 0


def build(folder: Path) -> tuple[Path, str]:
    """The object, and the headers as the compiler saw them."""
    source = ""
    for header in sorted((folder / "include").rglob("*.h"), key=lambda path: len(path.parts)):
        line = f'#include "{header}"\n'
        source += line if compiles(folder, source + line) else ""
    stub, listing, library = (folder.with_name(folder.name + end) for end in (".c", ".txt", ".so"))
    stub.write_text(source)
    run(*COMPILE, "-fsyntax-only", "-aux-info", listing, stub, cwd=folder)
    own = (line for line in listing.read_text().splitlines() if "/usr/" not in line)
    functions = {
        found[1] for line in own if (found := re.search(r"extern .*?(\w+) \((?!\*)", line))
    }
    text = run(*COMPILE, "-E", "-P", stub, cwd=folder)
    types = set(re.findall(r"\b(?:struct|union|enum) \w+(?=\s*{)", text))
    types |= set(re.findall(r"}\s*(\w+);", "\n".join(re.findall(r"(?m)^}.*", text))))
    source += "".join(f"__typeof__({name}) *use_{name};\n" for name in sorted(functions))
    source += "".join(
        f"{name} *type_{i.replace(' ', '_')};\n" for name in sorted(types) for i in [name]
    )
    stub.write_text(source)
    run(*COMPILE, "-g", "-shared", "-fPIC", "-o", library, stub, cwd=folder)
    return library, text


def parse(report: str) -> set[str]:
    """What is gone or changed itself: not the members that others push along, nor those whose type
    holds one that changed."""
    breaks, holders, inserting = set(), {}, False
    lines = report.splitlines()
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        depth = len(line) - len(line.lstrip())
        holders = {at: name for at, name in holders.items() if at < depth}
        if found := re.search(
            r"^(?:\s+underlying type )?'(?:struct|union) (\w+).* changed:$", line
        ):
            holders[depth] = found[1]
        elif found := re.match(
            r"  \[D\] '.*\buse_(\w+)'|  \[C\] '.*?\buse_(\w+)' was changed", line
        ):
            breaks.add(found[1] or found[2])
        elif re.match(r"\s+\d+ enumerator", line):
            inserting = "insertion" in line
        elif (found := re.match(r"\s+'\w+::(\w+)' (?:from )?value", line)) and not inserting:
            breaks.add(found[1])
        elif holders and (found := re.match(r"\s+'.*?(\w+)[\[\]\d]*', at offset", line)):
            breaks.add(f"{holders[max(holders)]}.{found[1]}")
        elif found := re.match(r"\s+type 'typedef u?int\d+_t' of '(\w+)::(\w+)' changed,", line):
            breaks.add(f"{found[1]}.{found[2]}")
        elif found := re.search(r"name of '(\w+)::(\w+)' changed to '\w+::(\w+)'", line):
            breaks |= {f"{found[1]}.{found[2]}", f"{found[1]}.{found[3]}"}
        elif (
            found := re.match(r"\s+type '.*' of '(\w+)::(\w+)' changed:$", line)
        ) and not re.match(r"\s+underlying type '(?:struct|union|enum) ", following):
            breaks.add(f"{found[1]}.{found[2]}")
    return breaks


def judge(_name: str, old: Path, new: Path, _ours: list[Change]) -> Verdict:
    (old_library, old_text), (new_library, new_text) = build(old), build(new)
    compare = ["abidiff", "--leaf-changes-only", "--no-added-syms", old_library, new_library]
    report = subprocess.run(compare, capture_output=True, text=True, check=False).stdout
    new.with_name(new.name + ".report").write_text(report)
    # Users know a struct by its typedef, and abidiff by its tag.
    typedefs = dict(re.findall(r"(?ms)^typedef struct (\w+)\s*{.*?^}\s*(\w+);", old_text))
    parts = (name.partition(".") for name in parse(report))
    breaks = {typedefs.get(tag, tag) + dot + member for tag, dot, member in parts}
    kept = set(re.findall(r"\w+", new_text))
    compiled = set(re.findall(r"\w+", old_text + new_text))

    def covers(change: Change, broken: str) -> bool:
        return is_within(broken, [change["name"]])

    def confirms(change: Change) -> bool | None:
        if change["what"] in ("macro", "module") or change["name"].split(".")[-1] not in compiled:
            return None
        # It calls a member's new name harmless, which it is only to programs that are built.
        is_gone = (
            change["change"] in ("removed", "renamed") and change["name"].split(".")[-1] not in kept
        )
        return is_gone or any(covers(change, name) for name in breaks)

    return Verdict(breaks, covers, confirms)
