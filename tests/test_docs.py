import re
import shlex
from pathlib import Path

import pytest

from engine import RESOURCES, cli
from engine.lessons.catalogue import LESSONS
from engine.messages import LANGUAGES
from engine.render.palette import THEMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CREDITS.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page: page.read_text("utf-8") for page in PAGES}
COMMANDS = [
    c
    for text in TEXT.values()
    for c in re.findall(r"^stepwood ((?:run|export|worksheet) [a-z].*)", text, re.M)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_documented_commands_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework.csv").write_text("sky,y\nsun,yes\nrain,no\nsun,yes\n")
    assert cli.main(["export", "tree", "-o", "week4.stepwood"]) == 0
    assert cli.main(shlex.split(command)) == 0


def test_the_python_example_runs(capsys):
    (program,) = re.findall(r"```python\n(.*?)```", TEXT[ROOT / "docs/command-line.md"], re.S)
    exec(program.replace("stepwood.engine", "engine"), {})
    assert capsys.readouterr().out == f"{144 / 150}\n"


def test_links_lead_somewhere():
    for page, text in TEXT.items():
        assert all(
            (page.parent / link).exists() for link in re.findall(r"\]\((?!http)([^)#]+)", text)
        )


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_each_lesson_has_its_page_and_its_pictures(lesson):
    page = TEXT[ROOT / "docs" / f"{lesson.id}.md"]
    assert [
        name for name in (*lesson.examples, *lesson.settings.specs()) if f"`{name}`" not in page
    ] == []
    pictures = (f"{lesson.id}-{language}-{theme}.png" for language in LANGUAGES for theme in THEMES)
    assert all((RESOURCES / "gallery" / name).exists() for name in pictures)
