"""notices.py FILE: writes the licences of the fonts and crates in this system's build."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")
RULE = "\n" + "=" * 100 + "\n"


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates() -> list[dict[str, Any]]:
    """Build scripts, macros and tests leave nothing in the program."""
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version=1", "--filter-platform=host-tuple")
    return [
        crate
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], "v" + crate["version"]) in linked
    ]


def licence_texts(crate: dict[str, Any]) -> list[str]:
    """Those in a subfolder cover what the crate bundles."""
    root = Path(crate["manifest_path"]).parent
    return [
        path.read_text(encoding="utf-8", errors="replace").strip()
        for path in sorted([*root.glob("*"), *root.glob("*/*")])
        if path.is_file() and path.name.lower().startswith(LICENCE_FILES)
    ]


def main() -> None:
    index = ["The crates in Bankshot, with their licences, authors and sources:", ""]
    users: dict[str, list[str]] = {}
    for crate in linked_crates():
        name = f"{crate['name']} {crate['version']}"
        facts = [crate["license"], ", ".join(crate["authors"]), crate["repository"]]
        index.append(f"{name}: " + "; ".join(filter(None, facts)))
        for text in licence_texts(crate):
            users.setdefault(text, []).append(name)
    fonts = Path(__file__).with_name("FONT-LICENSES.txt").read_text(encoding="utf-8")
    texts = [f"{', '.join(names)}\n\n{text}" for text, names in users.items()]
    notices = RULE.join([fonts, "\n".join(index), *texts])
    Path(sys.argv[1]).write_text(notices + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
