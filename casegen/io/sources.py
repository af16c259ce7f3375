"""The files behind a path (itself, a folder's or an archive's), and their bytes and text as streams."""

import codecs
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, Any
from unicodedata import normalize

from casegen.core.errors import CasegenError, Location
from casegen.io import limits
from casegen.io.files import shown
from casegen.io.text import UNREADABLE, decode, encoding_of

ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
_BLOCK = 1 << 16
_SAMPLE, _ASCII_SAMPLES = 1 << 13, 2048
# An even length, with a last byte that is no part of a wider character, cuts none in two in any encoding.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:..)*.[\0-/]")
_OFFICE = ("[Content_Types].xml", "mimetype")


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # for references: never absolute
    file: str  # for messages
    size: int
    member: str | None = None
    found: bool = False  # met in a folder or an archive, and not named by the user
    held: bytes | None = field(default=None, repr=False)  # a pipe can be read only once
    end: int | None = None  # what follows is left out

    def at(self, line: int = 0) -> Location:
        return Location(self.file, line)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def open(self, start: int = 0, end: int | None = None) -> Iterator[io.BufferedReader]:
        """Unpacked, from one offset to another."""
        with ExitStack() as stack:
            with _reading(self.file):
                stream: Any = stack.enter_context(self._stored())
                packed = None
                if stream.peek(2)[:2] == _GZIP:
                    packed, stream = stream, stack.enter_context(gzip.GzipFile(fileobj=stream))
                if start:
                    stream.seek(start)
            end = self.end if end is None else end
            yield io.BufferedReader(_ByteRange(stream, packed, self.file, start, end), _BLOCK)

    def _stored(self) -> IO[Any]:
        if self.member is not None:
            return _archive(self).open(self.member)
        return self.path.open("rb") if self.held is None else io.BufferedReader(io.BytesIO(self.held))

    @contextmanager
    def text(
        self, encoding: str | None = None, start: int = 0, end: int | None = None, newline: str | None = None
    ) -> Iterator[io.TextIOWrapper]:
        """With every line end made `\\n`, unless `newline` is empty."""
        with self.open(start, end) as stream:
            if stream.peek(3).startswith(codecs.BOM_UTF8):
                stream.read(3)
            yield io.TextIOWrapper(stream, encoding or self.encoding(), "casegen", newline)

    def encoding(self) -> str:
        """Of a sample, taken where the first bytes past ASCII stand."""
        with self.open() as stream:
            for _ in range(_ASCII_SAMPLES):
                if not (sample := stream.read(_SAMPLE)).isascii() or not sample or b"\0" in sample:
                    break
            sample += stream.read(_SAMPLE)
            whole = _WHOLE_CHARACTERS.match(sample) if stream.peek(1) else None
        return encoding_of(whole[0] if whole else sample)

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    @property
    def packed(self) -> bool:
        with _reading(self.file), self._stored() as stream:
            return self.member is not None or stream.read(2) == _GZIP

    def whole(self, most: int) -> bytes:
        data = self.head(most + 1)
        if len(data) > most:
            cause = f"the file is over {limits.megabytes(most)}, the limit for one that is held in memory"
            raise CasegenError(cause, self.at(), "Unpack it, or split it.")
        return data

    def seekable(self) -> "Path | io.BytesIO":
        """For formats that are read from the end."""
        return io.BytesIO(self.whole(limits.HELD_BYTES)) if self.held is not None or self.packed else self.path


def source_of(path: Path, name: str = "", found: bool = False) -> Source:
    with _reading(file := shown(path) if path.is_file() else str(path)):
        if path.is_file():
            return Source(path, name or path.name, file, path.stat().st_size, found=found)
        with path.open("rb") as pipe:
            held = pipe.read(limits.HELD_BYTES + 1)
    if len(held) > limits.HELD_BYTES:
        cause = f"the pipe gives over {limits.megabytes(limits.HELD_BYTES)}, which is the limit"
        raise CasegenError(cause, Location(file), "Save it as a file.")
    return Source(path, path.name, file, len(held), held=held)


def sources(path: Path) -> Iterator[Source]:
    """In the order of their names."""
    if not path.is_dir():
        yield from _members(source_of(path))
        return
    for name in visible_files(path):
        yield from _members(source_of(path / name, f"{path.resolve().name}/{name}", found=True))


def visible_files(folder: Path) -> list[str]:
    return sorted(
        filter(_visible, (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()))
    )


def _visible(name: str) -> bool:
    return not any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def _members(source: Source) -> Iterator[Source]:
    with _reading(source.file), source._stored() as stream:
        is_zip = stream.read(4) in ZIP
    if not is_zip or not zipfile.is_zipfile(source.seekable()):
        yield source
        return
    with _reading(source.file):
        members = _archive(source).infolist()
    if any(member.filename in _OFFICE for member in members):
        yield source
        return
    check_archive(members, source, limits.UNPACKED_BYTES)
    for name, member in sorted(((_member_name(member), member) for member in members), key=lambda pair: pair[0]):
        if not member.is_dir() and _visible(name):
            inside = f"{source.name}/{name}", f"{source.file}/{name}"
            yield Source(source.path, *inside, member.file_size, member.filename, True, source.held)


def check_archive(members: list[zipfile.ZipInfo], source: Source, most: int) -> None:
    """By the sizes that it declares: zipfile unpacks no more than those."""
    unpacked, packed = sum(m.file_size for m in members), sum(m.compress_size for m in members)
    if fault := limits.unpacking_fault(unpacked, min(packed, source.size), most):
        raise CasegenError(fault, source.at(), "If you trust the file, unpack it or save it as CSV, and give that.")
    if any(member.flag_bits & 1 for member in members):
        raise CasegenError("the archive has a password", source.at(), "Unpack it, and give the folder.")


def _member_name(member: zipfile.ZipInfo) -> str:
    """Windows writes names in its own code page, and macOS in UTF-8, and neither says so."""
    name = member.filename
    if not name.isascii() and not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            spelled = decode(written := name.encode("cp437"))
            name = name if UNREADABLE in spelled else spelled
            if "\u0180" <= max(normalize("NFC", spelled)) < "\u0800":  # a short GBK name that is valid UTF-8 by chance
                name = written.decode("gb18030")
    return name.replace("\\", "/").removeprefix("./").lstrip("/")


def _archive(source: Source) -> zipfile.ZipFile:
    if source.held is not None:
        return zipfile.ZipFile(io.BytesIO(source.held))
    status = source.path.stat()
    return _open_archive(source.path.resolve(), status.st_mtime_ns, status.st_ctime_ns, status.st_size, os.getpid())


@lru_cache(1)
def _open_archive(path: Path, *version: int) -> zipfile.ZipFile:
    """An archive of many small files would have its directory read again for each."""
    return zipfile.ZipFile(path)


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        cause = f"the archive is damaged, cut short or packed in an unusual way ({error})"
        raise CasegenError(cause, Location(file), "Fetch it again, or unpack it and give the files.") from None
    except OSError as error:
        raise CasegenError(f"cannot be read: {error.strerror or error}", Location(file), "Check the path.") from None


class _ByteRange(io.RawIOBase):
    def __init__(self, stream: Any, packed: IO[bytes] | None, file: str, at: int, end: int | None) -> None:
        self._stream, self._packed, self._file, self._at, self._end = stream, packed, file, at, end

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reading(self._file):
            size: int = self._stream.readinto(memoryview(buffer)[: None if self._end is None else self._end - self._at])
        self._at += size
        if self._packed and (fault := limits.unpacking_fault(self._at, self._packed.tell())):
            raise CasegenError(fault, Location(self._file), "If you trust the file, unpack it and give that.")
        return size
