"""Fills the web root with the game's page and its assets.

An asset's name carries a hash of its bytes, so browsers may cache it for ever. In the page,
{{NAME}} stands for that file's URL, and {{NAME size}} for its size.
"""

import argparse
import gzip
import hashlib
import re
import sys
from pathlib import Path

FIRST_LOAD_MAX = 1_500_000  # compressed bytes that a visitor waits for before the first race


def publish(path: Path, content: bytes) -> int:
    """Writes the file and its compressed twin, each at once. Returns the twin's size."""
    packed = gzip.compress(content, 9, mtime=0)
    for target, data in (path.with_name(f"{path.name}.gz"), packed), (path, content):
        draft = target.with_name(".draft")
        draft.write_bytes(data)
        draft.replace(target)
    return len(packed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("page", type=Path)
    parser.add_argument("assets", type=Path, nargs="+")
    options = parser.parse_args()

    assets = options.root / "assets"
    assets.mkdir(parents=True, exist_ok=True)
    stale = set(assets.iterdir())
    values: dict[str, str] = {}
    first_load = 0
    for source in options.assets:
        content = source.read_bytes()
        name = f"{source.stem}-{hashlib.sha256(content).hexdigest()[:12]}{source.suffix}"
        first_load += publish(assets / name, content)
        stale -= {assets / name, assets / f"{name}.gz"}
        values |= {source.name: f"assets/{name}", f"{source.name} size": str(len(content))}

    page = re.sub(r"\{\{(.+?)\}\}", lambda match: values[match[1]], options.page.read_text("utf-8"))
    first_load += publish(options.root / options.page.name, page.encode())
    for path in stale:
        path.unlink()
    print(f"The first load is {first_load:,} bytes, compressed.")
    if first_load > FIRST_LOAD_MAX:
        (options.root / options.page.name).unlink()
        sys.exit(f"That is over the limit of {FIRST_LOAD_MAX:,}.")


if __name__ == "__main__":
    main()
