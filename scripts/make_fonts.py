"""Rebuild resources/fonts from Noto Sans CJK: python scripts/make_fonts.py [FOLDER OF .ttc]."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

FAMILY = "Stepwood Sans"
OUTPUT = Path(__file__).resolve().parents[1] / "resources" / "fonts"
LATIN_AND_SYMBOLS = [*range(0x20, 0x250), *range(0x2010, 0x2040), 0x20AC, 0x2212]
# Full-width in the Chinese face, which would leave holes in English sentences.
SHARED_PUNCTUATION = "\u00b7\u2018\u2019\u201c\u201d"
# Full-width in every face, so these are left to the fallback font.
LEFT_OUT = {*map(ord, "§×…")}


def gbk_characters() -> list[int]:
    return [code for code in range(0x80, 0x10000) if chr(code).encode("gbk", "ignore")]


def face(collection: TTCollection, family: str) -> TTFont:
    return next(font for font in collection if font["name"].getDebugName(1) == family)


def build(source: Path, weight: str) -> None:
    collection = TTCollection(source / f"NotoSansCJK-{weight}.ttc")
    font = face(collection, "Noto Sans CJK SC")
    narrow = face(collection, "Noto Sans CJK JP").getBestCmap()
    for table in font["cmap"].tables:
        for code in map(ord, SHARED_PUNCTUATION):
            if code in table.cmap:
                table.cmap[code] = narrow[code]

    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes={*LATIN_AND_SYMBOLS, *gbk_characters()} - LEFT_OUT)
    subsetter.subset(font)

    # A name of its own, so that an installed Noto is never picked in its place.
    file_stem = f"{FAMILY.replace(' ', '')}-{weight}"
    names = {1: FAMILY, 3: file_stem, 4: f"{FAMILY} {weight}", 6: file_stem, 16: FAMILY}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.toUnicode())
    font["CFF "].cff.fontNames = [file_stem]
    font.save(OUTPUT / f"{file_stem}.otf")


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto")
    for name in ("Regular", "Bold"):
        build(folder, name)
