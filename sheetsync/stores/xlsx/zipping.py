"""The members of a zip file, through `zipfile`. Each is unpacked only when it is first needed."""

import io
import shutil
import threading
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, TypeAlias

Piece: TypeAlias = bytes | memoryview

_ENCRYPTED = 0x1
_FASTEST = 1  # An old league's file unpacks to over 100 MB, and every write packs all of it.


class Member:
    """The contents of one file in the zip. A member never changes."""

    method = zipfile.ZIP_DEFLATED

    def __init__(self, size: int, pieces: tuple[Piece, ...] = ()) -> None:
        self.size, self._pieces = size, pieces

    @staticmethod
    def of(*pieces: Piece) -> "Member":
        """The pieces are not joined, so that an edit to a large tab does not copy the rest."""
        return Member(sum(map(len, pieces)), pieces)

    @property
    def data(self) -> bytes:
        return b"".join(self._pieces)

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.data)

    def copy_to(self, file: IO[bytes]) -> None:
        for piece in self._pieces:
            file.write(piece)


class _Packed(Member):
    """A packed member, which never gives more than the size that the zip declares.

    The limits on a file's size rely on that.
    """

    def __init__(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, lock: threading.Lock):
        super().__init__(entry.file_size)
        self.method = entry.compress_type
        self._archive, self._entry, self._lock = archive, entry, lock

    @property
    def data(self) -> bytes:
        if not self._pieces:
            with self._lock, self._archive.open(self._entry) as file:
                # With no size, `read` would unpack up to 1 GB before it looked at the declared one.
                self._pieces = self._pieces or (file.read(self.size + 1),)
        return super().data

    @property
    def checksum(self) -> int:
        return self._entry.CRC

    def copy_to(self, file: IO[bytes]) -> None:
        if self._pieces:
            super().copy_to(file)
        else:  # A picture, say, which need never be in memory whole.
            with self._lock, self._archive.open(self._entry) as source:
                shutil.copyfileobj(source, file)


def unzip(data: bytes) -> dict[str, Member]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    lock = threading.Lock()  # The members share the archive's one read position.
    for entry in archive.infolist():
        is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if entry.flag_bits & _ENCRYPTED or not is_usual:
            raise zipfile.BadZipFile("No workbook is packed like this.")
    return {entry.filename: _Packed(archive, entry, lock) for entry in archive.infolist()}


def zipped(members: Mapping[str, Member]) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", compresslevel=_FASTEST) as archive:
        for name, member in members.items():
            archive.compression = member.method  # Each member keeps its old compression.
            with archive.open(name, "w") as file:
                member.copy_to(file)
    return saved.getvalue()
