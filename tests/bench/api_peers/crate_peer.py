"""Rust: a crate's own list of breaks, and rustdoc's account of both releases."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from . import Change, Verdict, fetch_crate, own_lists, run

fetch = fetch_crate
Item = dict[str, Any]


def plain(value: Any) -> Any:
    """Without the ids, which differ between any two runs, and the way to each type."""
    if isinstance(value, list):
        return [plain(one) for one in value]
    if not isinstance(value, dict):
        return value
    kept = value.keys() - {"id", "impls", "implementations", "items", "fields", "variants"}
    return {k: value[k].split("::")[-1] if k == "path" else plain(value[k]) for k in sorted(kept)}


def members(item: Item, index: dict[str, Item]) -> tuple[list[Item], list[str]]:
    """Its named members, and the traits that it implements."""
    ((_, inner),) = item["inner"].items()
    if not isinstance(inner, dict):
        return [], []
    shape = next(iter(inner["kind"].values())) if isinstance(inner.get("kind"), dict) else []
    ids = inner.get("items", []) + inner.get("variants", [])
    ids += shape.get("fields", []) if isinstance(shape, dict) else shape
    impls = [index[str(one)]["inner"]["impl"] for one in inner.get("impls", [])]
    ids += [one for impl in impls if not impl["trait"] for one in impl["items"]]
    traits = [impl["trait"]["path"] for impl in impls if impl["trait"] and not impl["blanket_impl"]]
    return [index[str(one)] for one in ids if str(one) in index], sorted(traits)


def add(table: own_lists.Table, name: str, item: Item, index: dict[str, Item]) -> None:
    inside, traits = members(item, index)
    unnamed = [plain(one["inner"]) for one in inside if (one["name"] or "").isdigit()]
    text = json.dumps(
        [plain(item["inner"]), traits, unnamed, "non_exhaustive" in str(item["attrs"])]
    )
    table[name] = table.get(name, "") + text
    for member in inside if name.count(".") < 8 else []:
        use = member["inner"].get("use")
        target = index.get(str(use["id"]), member) if use else member
        if use and use["is_glob"]:
            add(table, name, target, index)
        else:
            add(table, f"{name}.{use['name'] if use else member['name']}", target, index)


def read(name: str, folder: Path) -> own_lists.Table:
    saved = folder.with_name(folder.name + ".json")
    if not saved.exists():
        copy = shutil.copytree(folder, folder.with_name(folder.name + "-built"), dirs_exist_ok=True)
        (copy / "Cargo.lock").unlink(missing_ok=True)
        as_json = ["-Zunstable-options", "--output-format=json", "--cap-lints=allow"]
        env = os.environ | {"RUSTC_BOOTSTRAP": "1", "CARGO_TARGET_DIR": "target"}
        run("cargo", "rustdoc", "-q", "--lib", "--", *as_json, cwd=copy, env=env)
        (copy / f"target/doc/{name}.json").rename(saved)
        shutil.rmtree(copy)
    crate, table = json.loads(saved.read_text()), {}
    add(table, name, crate["index"][str(crate["root"])], crate["index"])
    return table


def judge(name: str, old: Path, new: Path, _ours: list[Change]) -> Verdict:
    crate = name.replace("-", "_")
    return own_lists.verdict(new.name, read(crate, old), read(crate, new))
