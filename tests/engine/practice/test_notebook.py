import shutil
from pathlib import Path

import pytest

from engine.messages import say
from engine.practice.marking import mark
from engine.practice.notebook import Notebook
from engine.practice.summary import summary_step
from tests.helpers import at, solve

SAMPLE = Path(__file__).parents[2] / "samples" / "practice-1.json"


def answer(notebook, here, *answers):
    asked = notebook.open_question(here)
    for each in answers:
        notebook.note(here, asked, notebook.attempt(here, asked).after(mark(asked, each)))
    return notebook.attempt(here, asked)


@pytest.fixture
def root():
    return at(solve("weather_nominal"), "node/0/rows")


def test_the_slip_comes_first_then_the_hint_and_then_the_working(root):
    notebook = Notebook()
    attempts = [answer(notebook, root, "0.652") for _ in range(3)]
    assert [(each.hinted, each.outcome) for each in attempts] == [
        (False, "open"),
        (True, "open"),
        (True, "shown"),
    ]
    assert notebook.open_question(root) is None


def test_a_question_that_an_edit_changes_is_asked_again(root):
    answer(notebook := Notebook(), root, "0.940")
    assert notebook.open_question(at(solve("weather_nominal", max_depth=1), root.key)) is None
    assert notebook.open_question(at(solve("weather_nominal", criterion="gini"), root.key))


def test_two_windows_keep_each_others_progress(root, tmp_path):
    first, second = Notebook(tmp_path / "new" / "p.json"), Notebook(tmp_path / "new" / "p.json")
    answer(first, root, "0.940")
    answer(second, at(solve("watermelon_2"), root.key), "0.5", "0.998")
    assert Notebook(first.path).score("tree") == (1, 2)


@pytest.mark.parametrize(
    "content",
    ["{", "[]", '{"version": 2, "pages": {}}', '{"version": 1, "pages": {"a": {"b": 1}}}'],
)
def test_a_file_that_cannot_be_read_is_set_aside(root, write, content):
    path = write(content, "p.json")
    answer(Notebook(path), root, "0.940")
    assert path.with_suffix(".unreadable").read_text() == content
    assert Notebook(path).score("tree") == (1, 1)


def test_version_1_opens_and_is_summed_up(root, tmp_path):
    notebook = Notebook(Path(shutil.copy(SAMPLE, tmp_path)))
    step = summary_step(root, notebook)
    outcomes, slips, missed = (
        [[say(c, "en") for c in row.cells] for row in table.rows] for table in step.working
    )
    assert say(step.title, "en") == "1 of 2 right at the first try"
    # Of 10 gains, 3 entropies, 3 winners, 7 fates of nodes and 1 row to follow.
    assert [count for _, count in outcomes] == ["1", "1", "0", "22"]
    assert slips == [["ln for log₂", "× 1"]]
    assert missed == [["3", "At the root, what is the gain of outlook?"]]
    notebook.reopen_missed(root.document)
    assert Notebook(notebook.path).steps_to_retry(root) == [2]
    assert Notebook(notebook.path).score("tree") == (1, 2)
