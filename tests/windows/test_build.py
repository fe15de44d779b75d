from dataclasses import replace
from zipfile import ZipFile

import pytest

from windows import build
from windows.parts import Part


@pytest.fixture
def part(tmp_path):
    (text := tmp_path / "text").write_text("Do as you like.")
    return Part("salt", "1.2", "MIT", {"LICENSE": text}, {"python/salt.dll": text})


def test_each_part_comes_with_its_licence(part, tmp_path):
    assert build.write_zip([part], tmp_path / "a.zip") == []
    with ZipFile(tmp_path / "a.zip") as archive:
        on_top = {name.split("/")[0] for name in archive.namelist()}
        assert on_top == {"sheetsync.cmd", "READ ME.txt", "licences", "python"}
        assert archive.read("licences/salt/LICENSE") == b"Do as you like."
        assert b"salt 1.2: MIT" in archive.read("licences/list.txt")
        launcher = archive.read("sheetsync.cmd")
    assert launcher.count(b"\r\n") == launcher.count(b"\n") == launcher.count(b"\r")


def test_a_missing_or_empty_licence_is_refused(part, tmp_path):
    (empty := tmp_path / "empty").touch()
    parts = [replace(part, licences={}), replace(part, name="clay", licences={"LICENSE": empty})]
    faults = build.write_zip(parts, tmp_path / "a.zip")
    assert faults == ["salt has no licence text.", "clay has no licence text."]


def test_a_long_path_and_a_large_zip_are_refused(part, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "LARGEST", 1000)
    deep = replace(part, files={"x" * 121: part.licences["LICENSE"]})
    too_long, too_large = build.write_zip([deep], tmp_path / "a.zip")
    assert too_long.startswith("This path is too long")
    assert too_large.endswith("must have under 1,000.")
