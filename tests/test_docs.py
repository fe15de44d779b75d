"""The docs and templates say what the code does. `python -m docs.generate` mends most failures."""

import re

import openpyxl
import pytest

import sheetsync
from docs import generate
from sheetsync import api
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE, DEVELOPMENT = ROOT / "sheetsync", ROOT / "docs" / "development.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_current_and_its_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert generate.refreshed(text) == text
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_heading_finds_it(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (file or page.name)).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_developers_page_names_every_package():
    page = DEVELOPMENT.read_text("utf-8")
    for parent in (SOURCE, SOURCE / "jobs", SOURCE / "workbook", SOURCE / "bot" / "areas"):
        names = [each.parent.name for each in parent.glob("*/__init__.py")]
        assert names
        assert [name for name in names if not re.search(f"`{name}/?`", page)] == []


def test_each_path_on_the_developers_page_exists():
    paths = re.findall(r"`([\w.-]+/[\w./-]*)`", DEVELOPMENT.read_text("utf-8"))
    assert paths
    starts = (ROOT, SOURCE, SOURCE / "jobs", SOURCE / "workbook")
    assert [path for path in paths if not any((each / path).exists() for each in starts)] == []


def test_the_templates_are_what_init_makes(tmp_path):
    def sheets(path):
        return [
            (
                tab.title,
                [(cell.value, cell.comment and cell.comment.text) for row in tab for cell in row],
                [each.formula1 for each in tab.data_validations.dataValidation],
            )
            for tab in openpyxl.load_workbook(path)
        ]

    generate.write_templates(tmp_path)
    for name in generate.TEMPLATES:
        assert sheets(tmp_path / name) == sheets(ROOT / "templates" / name)


def test_the_public_api_is_named_in_its_page():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert sheetsync.__all__ == api.__all__
    assert [name for name in sheetsync.__all__ if f"`{name}" not in page] == []


def test_the_api_example_runs(tmp_path, monkeypatch, small, capsys):
    small.save(tmp_path / "league.xlsx")
    monkeypatch.chdir(tmp_path)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)[
            1
        ]
    )
    assert "Aoi Kensho 1000 1600" in capsys.readouterr().out
    assert sheetsync.plan_sync("league.xlsx").is_empty
