"""subset_font.py FONT OUTPUT PROJECT: keeps the Latin letters, and the signs in the game's texts.

The browser draws a name or a line of chat that needs more in its own fonts.
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import]

LATIN = range(0x20, 0x180)


def characters_in(project: Path) -> set[int]:
    files = (file for folder in ("client", "server", "shared")
             for pattern in ("*.[ch]", "*.tmj") for file in (project / folder).rglob(pattern))
    return {ord(character) for file in files for character in set(file.read_text("utf-8"))}


def main(font: str, output: str, project: str) -> None:
    codes = sorted(set(LATIN) | characters_in(Path(project)))
    subset.main([font, f"--output-file={output}", "--layout-features=", "--notdef-outline",
                 "--drop-tables+=FFTM", f"--unicodes={','.join(f'{code:x}' for code in codes)}"])


if __name__ == "__main__":
    main(*sys.argv[1:])
