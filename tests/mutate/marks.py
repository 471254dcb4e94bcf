"""Expands the macros in a C file, and remembers where each token was written.

For a macro inside another's arguments, clang's AST gives only the place of the outer one. So each
token is put between two comments that give its offsets, and those are carried through expansion.
"""

import re
import subprocess
from dataclasses import dataclass

TOKEN = re.compile(
    rb"""(?P<comment> /\*.*?\*/ | //[^\n]* )
       | (?P<directive> ^[ \t]*\# (?: /\*.*?\*/ | \\\n | [^\n] )* )
       | "(?: \\. | [^"\\] )*" | '(?: \\. | [^'\\] )*'
       # A comment would part a macro from its arguments, or be pasted in UINT64_C(1).
       | (?! (?:if|return)\b ) \w+ [ ]? \( (?: \w+\) )?
       | \.?\d (?: [eEpP][-+] | [\w.] )* | \w+
       | && | \|\| | -> | \+\+ | -- | \.\.\. | (?: << | >> | [-+*/%&|^<>=!] ) =? | \S""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
MARK = re.compile(rb"/\*(?:start (?P<start>\d+)|end (?P<end>\d+))\*/")


@dataclass(frozen=True)
class Expansion:
    text: bytes
    # From offsets in `text` to offsets in the file. The inside of a macro's body has none.
    starts: dict[int, int]
    ends: dict[int, int]


def clang(source: bytes, *options: str) -> bytes:
    command = ["clang", "-w", "-I.", *options, "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, check=True).stdout


def marked(token: re.Match[bytes]) -> bytes:
    if token["comment"] or token["directive"]:
        return token[0]
    return b" /*start %d*/%s /*end %d*/" % (token.start(), token[0], token.end())


def expand(source: bytes) -> Expansion:
    text = clang(TOKEN.sub(marked, source), "-xc", "-E", "-P", "-CC")
    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    start, last_end = None, 0
    for token in TOKEN.finditer(text):
        mark = MARK.fullmatch(token[0])
        if mark and mark["start"]:
            start = int(mark["start"])
        elif mark:
            start = None
            ends.setdefault(last_end, int(mark["end"]))
        elif not token["comment"]:
            if start is not None:
                starts[token.start()] = start
            start, last_end = None, token.end()
    return Expansion(text, starts, ends)
