"""Bring the translations up to date with the source, and compile them.

python tools/translations.py          update and compile every language
python tools/translations.py fr       the same, and start a new language
"""

from __future__ import annotations

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from kakerlaviz._core.language import DOMAIN, LOCALE

HEADER = "# kakerlaviz in this language. tools/translations.py keeps the list of messages."


def in_source(folder: Path = LOCALE.parent) -> Catalog:
    """Every marked message, in the order of the files."""
    found = Catalog()
    # Left to itself, Babel skips folders whose names begin with an underscore.
    everything = extract.extract_from_dir(folder, directory_filter=lambda _: True)
    for file, _, message, _, context in everything:
        found.add(message, locations=[(Path(file).as_posix(), 0)], context=context)
    for each in found:
        each.flags.discard("python-format")  # "50% of" is no format: ours use braces
    return found


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    if not po_file(language).exists():
        return Catalog(language, DOMAIN, HEADER, project=DOMAIN, fuzzy=False)
    with po_file(language).open("rb") as file:
        return pofile.read_po(file, language)


def compiled(catalog: Catalog) -> bytes:
    binary = BytesIO()
    mofile.write_mo(binary, catalog)
    return binary.getvalue()


def write(language: str, catalog: Catalog) -> None:
    catalog.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
    po_file(language).parent.mkdir(parents=True, exist_ok=True)
    with po_file(language).open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    po_file(language).with_suffix(".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    for code in sorted({*sys.argv[1:], *(folder.name for folder in LOCALE.glob("*/"))}):
        write(code, read(code))
        missing = [each for each in read(code) if not each.string or not all(each.string)]
        print(f"{code}: {len(missing)} messages to translate in {po_file(code).name}")
