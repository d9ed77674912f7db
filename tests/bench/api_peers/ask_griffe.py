"""usage: ask_griffe.py PACKAGE OLD NEW NAME... Runs in griffe's environment; prints JSON."""

import json
import logging
import sys

import griffe

logging.disable(logging.CRITICAL)
FAULTS = (KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError)


def load(package, folder):
    return griffe.load(package, search_paths=[folder], allow_inspection=False, resolve_aliases=True)


def find(package, name):
    """What a name leads to, as far as its imports can be followed; None if there is none."""
    try:
        found = package[name.partition(".")[2]] if "." in name else package
    except FAULTS:
        return None
    try:
        return found.final_target if found.is_alias else found
    except FAULTS:
        return found


def features(found):
    if found.is_alias:
        return {}
    callable_ = found.all_members.get("__init__", found) if found.is_class else found
    parameters = list(getattr(callable_, "parameters", []))
    value = str(getattr(found, "value", None))
    labels = found.labels & {"async", "abstractmethod"}
    return {
        "signature": ([(p.name, p.kind, p.required) for p in parameters], labels, value == "None"),
        "default": ([str(p.default) for p in parameters], value),
        "value": value,
        "type": (found.kind, str(getattr(found, "annotation", "")), value)
        + tuple(map(str, getattr(found, "bases", []))),
    }


def differences(before, after):
    if before is None or after is None:
        gone = ["removed", "moved", "renamed"]
        return ["added"] if after is not None else gone if before is not None else []
    return [key for key, value in features(before).items() if features(after).get(key) != value]


def main(package, old_folder, new_folder, *names):
    old, new = load(package, old_folder), load(package, new_folder)
    breaks = {}
    for breakage in griffe.find_breaking_changes(old, new):
        kind, found = breakage.kind.name, breakage.obj
        if (kind == "OBJECT_REMOVED" or kind.startswith("PARAMETER")) and not found.inherited:
            path = found.path.removesuffix(".__init__")
            target = find(old, path)
            breaks.setdefault(path if target is None else target.path, []).append(path)
    said = {
        "breaks": {name: [name, *paths] for name, paths in breaks.items()},
        "defined_as": {name: getattr(find(old, name), "path", name) for name in names},
        "differences": {name: differences(find(old, name), find(new, name)) for name in names},
    }
    json.dump(said, sys.stdout)


main(*sys.argv[1:])
