"""Whatever happens to a good file's bytes, opening it gives a result or a message."""

import io
import zipfile

import numpy as np
import pytest

from engine.data.reader import read_table
from engine.document import Document
from engine.lesson_file import load_lesson, save_lesson
from engine.messages import UserError
from tests.engine.data.test_formats import ARFF, ROWS, TAB, ods, xlsx
from tests.helpers import TREE

CSV = "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS)
TEXTS = {
    "a.csv": CSV.encode(),
    "utf16.csv": CSV.encode("utf-16"),
    "gbk.csv": CSV.encode("gbk"),
    "a.arff": ARFF.encode(),
    "a.tab": TAB.encode(),
}
TRIES = 60


def damaged(whole, random):
    """Cut short; or with a few bytes lost, repeated, made random, or made digits."""
    start, length = random.randint(len(whole)), random.randint(1, 6)
    before, part, after = whole[:start], whole[start : start + length], whole[start + length :]
    swaps = (b"", part * 3, random.bytes(length), b"9" * length)
    return [before, *(before + swap + after for swap in swaps)][random.randint(5)]


def damaged_inside(whole, random):
    """The archive is sound, so that the damage gets past its checksums to the parser."""
    source, result = zipfile.ZipFile(io.BytesIO(whole)), io.BytesIO()
    names = [n for n in source.namelist() if any(w in n for w in ("sheet", "book", "content"))]
    victim = names[random.randint(len(names))]
    with zipfile.ZipFile(result, "w") as archive:
        for name in source.namelist():
            content = source.read(name)
            archive.writestr(name, damaged(content, random) if name == victim else content)
    return result.getvalue()


def check(path, spoil, read):
    whole, random, opened = path.read_bytes(), np.random.RandomState(0), 0
    for _ in range(TRIES):
        path.write_bytes(spoil(whole, random))
        try:
            dataset = read(path)
        except UserError as error:
            assert str(error).startswith(f"Cannot open {path.name}")
        else:
            assert {len(column.values) for column in dataset.columns} == {dataset.row_count}
            opened += 1
    assert 0 < opened < TRIES


@pytest.mark.parametrize("name", TEXTS)
def test_text(tmp_path, name):
    (path := tmp_path / name).write_bytes(TEXTS[name])
    check(path, damaged, read_table)


@pytest.mark.parametrize("save", [xlsx, ods])
def test_the_parts_of_a_workbook(tmp_path, save):
    check(save(tmp_path / f"a.{save.__name__}", Sheet=ROWS), damaged_inside, read_table)


def test_a_saved_lesson(tmp_path):
    save_lesson(Document.from_example(TREE, "watermelon_3"), path := tmp_path / "a.stepwood")
    check(path, damaged, lambda path: load_lesson(path).dataset)
