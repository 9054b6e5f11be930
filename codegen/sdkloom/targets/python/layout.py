# SPDX-License-Identifier: Apache-2.0

"""Breaks long lines of code as `ruff format` would, so that no formatter has to run.

A broken list always ends in a comma, which tells the formatter to leave it broken.
"""

import re

from sdkloom.targets.text import WIDTH

STEP = "    "
STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_TOKEN = re.compile(rf"{STRING}|[][(){{}}]|, | \| ")
_NESTING = dict.fromkeys("[({", 1) | dict.fromkeys("])}", -1)
_SUBSCRIPTED = re.compile(r"\w\[$")


def fits(line: str) -> bool:
    return len(line) <= WIDTH


def statement(text: str, indent: str = "", tail: str = "") -> str:
    """Breaks at the last brackets. `tail` follows them, and is not looked into."""
    if fits(indent + text + tail):
        return f"{indent}{text}{tail}"
    if len(operands := _split(text, " | ")) > 1:
        operands[1:] = [f"| {operand}" for operand in operands[1:]]
        lines = [statement(operand, indent) for operand in operands[:-1]]
        return "\n".join([*lines, statement(operands[-1], indent, tail)])
    start = _last_bracket(text)
    if start is None or not text[start:-1]:
        return f"{indent}{text}{tail}"
    items = _split(text[start:-1], ", ")
    comma = "" if len(items) == 1 and _SUBSCRIPTED.search(text, 0, start) else ","
    lines = [statement(item, indent + STEP, comma) for item in items]
    return "\n".join([indent + text[:start], *lines, f"{indent}{text[-1]}{tail}"])


def assignment(target: str, value: str, indent: str = "") -> str:
    return _enclosed(f"{target} = ", value, "", indent)


def declaration(name: str, annotation: str, default: str, indent: str) -> str:
    """`name: annotation = default`, where the default is short or a literal."""
    head, tail = f"{indent}{name}: {annotation}", f" = {default}" if default else ""
    if fits(head + tail):
        return head + tail
    if default and not annotation.startswith("Annotated[") and fits(f"{head} = ("):
        return f"{head} = (\n{indent}{STEP}{default}\n{indent})"
    if default and annotation.endswith("]") and len(_split(annotation, " | ")) == 1:
        return statement(f"{name}: {annotation}", indent, tail)
    return _enclosed(f"{name}: ", annotation, tail, indent)


def signature(head: str, parameters: list[str], returns: str, indent: str) -> str:
    flat = f"{indent}{head}({', '.join(parameters)}) -> {returns}:"
    if fits(flat):
        return flat
    lines = [_parameter(parameter, indent + STEP) for parameter in parameters]
    return "\n".join([f"{indent}{head}(", *lines, _enclosed(") -> ", returns, ":", indent)])


def import_from(module: str, names: list[str], indent: str = "") -> str:
    head = f"{indent}from {module} import "
    flat = head + ", ".join(names)
    lines = "".join(f"{indent}{STEP}{name},\n" for name in names)
    return flat if fits(flat) else f"{head}(\n{lines}{indent})"


def _parameter(text: str, indent: str) -> str:
    declared, equals, default = text.partition(" = ")
    return statement(declared, indent, f"{equals}{default},")


def _enclosed(head: str, expression: str, tail: str, indent: str) -> str:
    """An expression outside any brackets gets parentheses, if it has none to break at."""
    flat, inner = f"{indent}{head}{expression}{tail}", indent + STEP
    if fits(flat):
        return flat
    enclosed = f"{indent}{head}(\n{statement(expression, inner)}\n{indent}){tail}"
    if len(_split(expression, " | ")) > 1:
        return enclosed
    broken = statement(head + expression, indent, tail) if _last_bracket(expression) else flat
    is_worth_it = not fits(broken.partition("\n")[0]) and all(map(fits, enclosed.split("\n")))
    return enclosed if is_worth_it else broken


def _split(text: str, separator: str) -> list[str]:
    """At each separator that is outside brackets and strings."""
    pieces, start, depth = [], 0, 0
    for token in _TOKEN.finditer(text) if separator in text else ():
        if step := _NESTING.get(found := token[0]):
            depth = max(depth + step, 0)
        elif depth == 0 and found == separator:
            pieces.append(text[start : token.start()])
            start = token.end()
    return [*pieces, text[start:]]


def _last_bracket(text: str) -> int | None:
    """Where the content starts, of the brackets that end the text."""
    if text[-1] not in "])}":
        return None
    opened, start = [], None
    for token in _TOKEN.finditer(text):
        if token[0] in "[({":
            opened.append(token.end())
        elif token[0] in "])}" and opened:
            start = opened.pop()
    return start
