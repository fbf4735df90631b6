"""Joins the report's HTML, style and script, and writes them as C arrays for html.c.

Usage: embed.py PAGE.html PAGE.css PAGE.js OUT.h
"""

import base64
import hashlib
import sys
from pathlib import Path


def policy_source(text: str) -> str:
    """What lets this inline text, and no other, past the page's content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def c_array(name: str, text: str) -> str:
    """Numbers, because compilers limit the length of a string."""
    return f"static const unsigned char {name}[] = {{{','.join(map(str, text.encode()))}}};\n"


def main() -> None:
    page, style, script = (Path(path).read_text(encoding="utf-8") for path in sys.argv[1:4])
    policy = (f"default-src 'none'; style-src {policy_source(style)}; "
              f"script-src {policy_source(script)}")
    page = page.replace("@POLICY@", policy).replace("@STYLE@", style).replace("@SCRIPT@", script)
    start, end = page.split("@DATA@")
    Path(sys.argv[4]).write_text(c_array("page_start", start) + c_array("page_end", end),
                                 encoding="ascii")


if __name__ == "__main__":
    main()
