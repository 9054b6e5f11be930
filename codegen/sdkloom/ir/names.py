# SPDX-License-Identifier: Apache-2.0

"""From any text to names that every language can spell."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z][a-z0-9]*|[0-9][a-z0-9]*")
_SYMBOLS = {
    "+": "plus", "-": "minus", "<": "less", ">": "greater", "=": "equal", "!": "not", "*": "star",
    "/": "slash", ".": "dot", ",": "comma", "@": "at", "$": "dollar", "#": "hash", "%": "percent",
    "&": "and", "|": "or", "~": "tilde", "^": "caret", ":": "colon", "?": "question",
    "_": "underscore", " ": "space",
}  # fmt: skip
_MEANINGFUL_SYMBOL = re.compile(r"^[-+](?=\d)|[<>]=?|!=|\+")
_SECRET = re.compile(r"(^|_)(token|password|passphrase|secret|(api|secret|private|access)_?key)$")
_PASCAL = re.compile(r"[A-Z][A-Za-z0-9]*")
_MAX_LENGTH = 120  # File names hold 255 bytes, and Java adds nested class names to ours.


@cache
def words(text: str) -> tuple[str, ...]:
    """The ASCII words of `text`, with their letter case. There is always at least one."""
    if not text.isascii():
        from anyascii import anyascii

        text = anyascii(text)
    spelled = _MEANINGFUL_SYMBOL.sub(lambda match: f" {' '.join(_spell(match[0]))} ", text)
    return tuple(_WORD.findall(spelled) or _spell(text) or ["empty"])


def _spell(symbols: str) -> list[str]:
    return [_SYMBOLS.get(symbol, "symbol") for symbol in symbols]


@cache
def snake(text: str) -> str:
    name = "_".join(words(text)).lower()
    return _bounded(name if name[0].isalpha() else f"n{name}")


@cache
def pascal(text: str) -> str:
    """Acronyms keep their case: `TIRunContext` stays as it is."""
    if _PASCAL.fullmatch(text):
        return _bounded(text)
    name = "".join(word[0].upper() + word[1:] for word in words(text))
    return _bounded(name if name[0].isalpha() else f"N{name}")


def camel(name: str) -> str:
    """Of a snake_case name from the IR."""
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def names_a_secret(name: str) -> bool:
    return _SECRET.search(name) is not None


def _bounded(name: str) -> str:
    return name if len(name) <= _MAX_LENGTH else name[:_MAX_LENGTH] + _digest(name)


def _digest(identity: str) -> str:
    return f"{zlib.crc32(identity.encode(errors='replace')) & 0xFFFF:04x}"


class Scope:
    """Hands out names that differ by more than case and underscores.

    A name that is taken gets a suffix made from its owner's identity rather than a counter,
    so it does not change when its neighbours do.
    """

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {_folded(name) for name in taken}

    def claim(self, wanted: str, identity: str) -> str:
        name = wanted
        while _folded(name) in self._taken:
            name = f"{wanted}{'_x' if wanted[0].islower() else 'X'}{_digest(identity)}"
            identity += "'"
        self._taken.add(_folded(name))
        return name

    def claim_all(self, wishes: Sequence[tuple[str, str]]) -> list[str]:
        """Names for (wanted, identity) pairs. One already spelt as wanted has first pick."""
        order = sorted(range(len(wishes)), key=lambda i: (wishes[i][0] != wishes[i][1], wishes[i]))
        names = {index: self.claim(*wishes[index]) for index in order}
        return [names[index] for index in range(len(wishes))]


def member_names(spellings: Iterable[str]) -> list[str]:
    wishes = [(snake(spelling), spelling) for spelling in spellings]
    if len({_folded(wanted) for wanted, _ in wishes}) == len(wishes):
        return [wanted for wanted, _ in wishes]
    return Scope().claim_all(wishes)


def _folded(name: str) -> str:
    return name.replace("_", "").lower()
