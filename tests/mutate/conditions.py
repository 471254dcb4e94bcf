"""Finds the conditions of a C file in clang's AST."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marks import Expansion, clang, expand

Node = dict[str, Any]

# Which child of each loop is its condition.
LOOP_CONDITION = {"WhileStmt": 0, "DoStmt": 1, "ForStmt": 2}


@dataclass(frozen=True, order=True)
class Condition:
    path: Path
    start: int
    end: int
    forced: bool  # the value that takes it out

    def describe(self) -> str:
        source = self.path.read_bytes()
        lines = source[: self.start].split(b"\n")
        text = " ".join(source[self.start : self.end].decode().split())
        place = f"{self.path}:{len(lines)}:{len(lines[-1]) + 1}"
        return f"{place}: {text} (forced {str(self.forced).lower()})"


def written_at(node: Node, expansion: Expansion) -> tuple[int, int] | None:
    """None for what comes from another file, or is only a part of a macro's body."""
    first, last = node["range"]["begin"], node["range"]["end"]
    start = expansion.starts.get(first["offset"])
    end = expansion.ends.get(last["offset"] + last["tokLen"])
    return None if start is None or end is None else (start, end)


def is_chain(node: Node, expansion: Expansion) -> bool:
    """A chain in a macro's body does not count, so that the macro is one condition."""
    return node.get("opcode") in ("&&", "||") and all(
        written_at(operand, expansion) for operand in node["inner"]
    )


def unwrapped(node: Node) -> Node:
    while node["kind"] in ("ParenExpr", "ImplicitCastExpr"):
        node = node["inner"][0]
    return node


def is_constant(node: Node) -> bool:
    """The compiler must evaluate these, so they cannot hold a switch."""
    if node["kind"] == "VarDecl":
        return node.get("storageClass") == "static"
    return node["kind"] in ("ConstantExpr", "StaticAssertDecl")


def tested_in(node: Node, expansion: Expansion) -> Iterator[tuple[Node, bool]]:
    """Each expression that something branches on, with the value that takes it out."""
    children = node.get("inner", [])
    if is_chain(node, expansion):
        yield from ((operand, node["opcode"] == "&&") for operand in children)
    elif node["kind"] in ("IfStmt", "ConditionalOperator"):
        yield children[0], False
    for index, child in enumerate(children):
        if child and index != LOOP_CONDITION.get(node["kind"]) and not is_constant(child):
            yield from tested_in(child, expansion)


def conditions_in(path: Path) -> list[Condition]:
    expansion = expand(path.read_bytes())
    unit = json.loads(clang(expansion.text, "-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    functions = [node for node in unit["inner"] if node["kind"] == "FunctionDecl"]
    found = set()  # a macro may repeat its argument
    for function in functions:
        for node, forced in tested_in(function, expansion):
            place = written_at(node, expansion)
            if place and not is_chain(unwrapped(node), expansion):
                found.add(Condition(path, *place, forced))
    return sorted(found)
