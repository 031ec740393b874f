"""Checks that the crate `ladders` still has every line of its released API.

The API is read from rustdoc's JSON, which leaves out what is `#[doc(hidden)]`. Each line is a fact
that a user's code may rely on, so a line that is lost is a break, and a new line is none. Types go
by their public paths, so moving one between private modules changes nothing.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomllib

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "crates/ladders/tests/released-api.txt"
FEATURES = ("draw", "formats")
# Rustdoc lists these for most types, but stable Rust cannot name them.
UNSTABLE_TRAITS = ("Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin")

Json = Any


def variant(value: Json) -> tuple[str, Json]:
    """The name and the data of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class Api:
    def __init__(self, crate: Json) -> None:
        self.crate = crate
        self.items = list(self.walk(self.item(crate["root"]), "ladders"))
        # A type with several public paths goes by the shortest.
        longest_first = sorted(self.items, key=lambda pair: -len(pair[0]))
        self.paths = {item["id"]: path for path, item in longest_first}
        self.self_type = "Self"

    def item(self, key: int) -> Json:
        return self.crate["index"][str(key)]

    def walk(self, module: Json, path: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                name = use["name"]
                item = self.item(use["id"])
                if use["is_glob"]:
                    yield from self.walk(item, path)
                    continue
            yield f"{path}::{name}", item
            if "module" in item["inner"]:
                yield from self.walk(item, f"{path}::{name}")

    def lines(self) -> set[str]:
        return {line for path, item in self.items for line in self.describe(path, item)}

    def describe(self, path: str, item: Json) -> Iterator[str]:
        is_exhaustive = "non_exhaustive" not in item["attrs"]
        match variant(item["inner"]):
            case "module", _:
                yield f"{path}: mod"
            case "function", function:
                yield f"{path}: {self.signature(function)}"
                if function["header"]["is_const"]:
                    yield f"{path}: is const"
            case "constant" | "assoc_const", constant:
                yield f"{path}: const {self.spell(constant['type'])}"
            case "struct_field", field:
                yield f"{path}: {self.spell(field)}"
            case "variant", data:
                yield f"{path}: variant"
                yield from self.fields(path, data["kind"], is_exhaustive)
            case "struct", data:
                self.self_type = path
                yield f"{path}: struct{self.generics(data['generics'])}"
                yield from self.fields(path, data["kind"], is_exhaustive)
                yield from self.impls(path, data["impls"])
            case "enum", data:
                self.self_type = path
                yield f"{path}: enum{self.generics(data['generics'])}"
                is_exhaustive = is_exhaustive and not data["has_stripped_variants"]
                yield from self.members(path, data["variants"], is_exhaustive)
                yield from self.impls(path, data["impls"])
            case kind, _:
                sys.exit(f"{path} is a {kind}, which scripts/api.py must be taught to describe")

    def fields(self, path: str, shape: Json, is_exhaustive: bool) -> Iterator[str]:
        match variant(shape):
            case "tuple", fields:
                public = [field for field in fields if field is not None]
                return self.members(path, public, is_exhaustive and public == fields)
            case _, {"fields": fields, "has_stripped_fields": has_private}:
                return self.members(path, fields, is_exhaustive and not has_private)
        return self.members(path, [], is_exhaustive)

    def members(self, path: str, keys: list[int], is_exhaustive: bool) -> Iterator[str]:
        members = [self.item(key) for key in keys]
        # Users may build or match such a type, so one more member would break them.
        if is_exhaustive:
            yield f"{path}: has only ({', '.join(sorted(member['name'] for member in members))})"
        for member in members:
            yield from self.describe(f"{path}::{member['name']}", member)

    def impls(self, path: str, keys: list[int]) -> Iterator[str]:
        for key in keys:
            impl = self.item(key)["inner"]["impl"]
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            members = [self.item(member) for member in impl["items"]]
            if not impl["trait"]:
                for member in members:
                    yield from self.describe(f"{path}::{member['name']}", member)
            elif (trait := self.named(impl["trait"])) not in UNSTABLE_TRAITS:
                line = f"{path}: impl {trait} for {self.spell(impl['for'])}"
                for member in members:
                    if associated := member["inner"].get("assoc_type"):
                        line += f", {member['name']} = {self.spell(associated['type'])}"
                yield line

    def signature(self, function: Json) -> str:
        qualifiers = [word for word in ("async", "unsafe") if function["header"][f"is_{word}"]]
        inputs = []
        for name, kind in function["sig"]["inputs"]:
            inputs.append(("self: " if name == "self" else "") + self.spell(kind))
        generics = self.generics(function["generics"])
        output = self.spell(function["sig"]["output"])
        return " ".join([*qualifiers, f"fn{generics}({', '.join(inputs)}) -> {output}"])

    def generics(self, generics: Json) -> str:
        parts = []
        for parameter in generics["params"]:
            kind, data = variant(parameter["kind"])
            if kind != "type":
                parts.append(parameter["name"])
            # A synthetic one is an `impl Trait` among the inputs, and is spelt there.
            elif not data["is_synthetic"]:
                parts.append(f"{parameter['name']}: {self.each(data['bounds'], ' + ')}")
        parts += map(self.spell, generics["where_predicates"])
        return f"<{', '.join(parts)}>" if parts else ""

    def named(self, path: Json) -> str:
        """Other crates' items go by their bare names, since their private paths change."""
        name = self.paths.get(path["id"]) or self.crate["paths"][str(path["id"])]["path"][-1]
        return f"{name}{self.spell(path['args']) if path['args'] else ''}"

    def each(self, values: list[Json], between: str = ", ") -> str:
        return between.join(map(self.spell, values))

    def spell(self, value: Json) -> str:
        """A type, or a part of one, much as Rust writes it."""
        match variant(value or {"tuple": []}):
            case "generic", "Self":
                return self.self_type
            case "generic" | "primitive" | "lifetime" | "outlives", name:
                return str(name)
            case "type", inner:
                return self.spell(inner)
            case "resolved_path", path:
                return self.named(path)
            case "trait_bound", bound:
                return ("?" if bound["modifier"] == "maybe" else "") + self.named(bound["trait"])
            case "bound_predicate", predicate:
                bounds = self.each(predicate["bounds"], " + ")
                return f"{self.spell(predicate['type'])}: {bounds}"
            case "borrowed_ref", reference:
                lifetime = f"{reference['lifetime']} " if reference["lifetime"] else ""
                return (
                    f"&{lifetime}{'mut ' * reference['is_mutable']}{self.spell(reference['type'])}"
                )
            case "tuple", types:
                return f"({self.each(types)})"
            case "slice", inner:
                return f"[{self.spell(inner)}]"
            case "array", array:
                return f"[{self.spell(array['type'])}; {array['len']}]"
            case "impl_trait", bounds:
                return f"impl {self.each(bounds, ' + ')}"
            case "dyn_trait", dyn:
                return "dyn " + " + ".join(self.named(bound["trait"]) for bound in dyn["traits"])
            case "parenthesized", call:
                return f"({self.each(call['inputs'])}) -> {self.spell(call['output'])}"
            case "angle_bracketed", inner:
                parts = [self.spell(argument) for argument in inner["args"]]
                for constraint in inner["constraints"]:
                    equal = self.spell(constraint["binding"]["equality"])
                    parts.append(f"{constraint['name']} = {equal}")
                return f"<{', '.join(parts)}>" if parts else ""
            case kind, _:
                sys.exit(f"scripts/api.py must be taught to spell a {kind}")


def read_api(checkout: Path, features: str) -> set[str]:
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute()
    with tempfile.TemporaryDirectory() as folder:
        # JSON is unstable. If cargo saw this variable too, it would rebuild the dependencies.
        rustdoc = Path(folder, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        command = "cargo rustdoc --locked --quiet -p ladders --lib --no-default-features"
        command += f" --features={features} -- -Zunstable-options --output-format=json"
        environment = os.environ | {"RUSTDOC": str(rustdoc), "CARGO_TARGET_DIR": str(target)}
        subprocess.run(command.split(), cwd=checkout, env=environment, check=True)
    output = target / "doc/ladders.json"
    crate = json.loads(output.read_bytes())
    output.unlink()
    return Api(crate).lines()


def api_by_feature(checkout: Path) -> tuple[set[str], set[str]]:
    """The lines that hold, and those of them that others imply."""
    always = read_api(checkout, "")
    lines = set(always)
    implied = set()
    for feature in FEATURES:
        lines |= {f"[{feature}] {line}" for line in read_api(checkout, feature)}
        implied |= {f"[{feature}] {line}" for line in always}
    manifest = tomllib.loads((checkout / "crates/ladders/Cargo.toml").read_text())
    lines |= {f"[{feature}] is a default" for feature in manifest["features"]["default"]}
    return lines, implied


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="save its API as released")
    release = parser.parse_args().release
    lines, implied = api_by_feature(release or ROOT)
    if release:
        RELEASED.write_text("".join(f"{line}\n" for line in sorted(lines - implied)))
        return
    released = set(RELEASED.read_text().splitlines())
    if lost := sorted(released - lines):
        print("Released, and lost or changed:", *lost, sep="\n  ")
        print("New:", *sorted(lines - implied - released), sep="\n  ")
        sys.exit("The API of `ladders` is broken. Restore what was released, and add beside it.")
    print(f"All {len(released)} lines of the released API hold.")


if __name__ == "__main__":
    main()
