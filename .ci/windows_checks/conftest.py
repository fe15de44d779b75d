import shutil
from zipfile import ZipFile

import pytest
from computers import SCRATCH, Linux, Windows


@pytest.fixture(scope="session")
def linux(tmp_path_factory):
    return Linux(tmp_path_factory.mktemp("linux"))


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    download = tmp_path_factory.mktemp("unzipped") / "Zoë の 相撲 部屋"
    with ZipFile(SCRATCH / "sheetsync-windows.zip") as archive:
        archive.extractall(download)
    computer = Windows(tmp_path_factory.mktemp("windows"), download)
    # Wine shuts down with its last program, and is slow to start again.
    with computer.started("pause", SCRATCH):
        yield computer
    computer.shut_down()


@pytest.fixture(scope="session")
def unsynced(linux, tmp_path_factory):
    """The demo, with its last basho still to sync."""
    folder = tmp_path_factory.mktemp("unsynced")
    assert linux.sheetsync("demo .", folder).status == 0
    assert linux.sheetsync("undo demo.xlsx --yes", folder).status == 0
    return folder / "demo.xlsx"


@pytest.fixture
def both(linux, windows, unsynced, tmp_path):
    """Each computer, with a folder that has its own league.xlsx."""
    folders = {linux: tmp_path / "linux/my 番付", windows: tmp_path / "windows/my 番付"}
    for folder in folders.values():
        folder.mkdir(parents=True)
        shutil.copy(unsynced, folder / "league.xlsx")
    return folders
