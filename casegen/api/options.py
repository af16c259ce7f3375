"""Checking the options that several functions share. A message names an option as the command line does."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from warnings import warn

from casegen.core.errors import CasegenError, Location
from casegen.core.listener import Listener
from casegen.core.packs import DEFAULT_JURISDICTION
from casegen.corpus import ReadOptions
from casegen.io.files import shown
from casegen.suite import Suite
from casegen.suite.streaming import contents, stream_suite

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
Names = str | Iterable[str]
Pairs = Mapping[str, str] | Iterable[tuple[str, str]]


class _Warnings(Listener):
    def say(self, line: str) -> None:
        warn(line, stacklevel=1)


WARNINGS: Listener = _Warnings()


def paths(given: Paths) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | PathLike) else tuple(map(Path, given))


def optional_path(given: AnyPath | None) -> Path | None:
    return None if given is None else Path(given)


def names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def project_folder(given: AnyPath) -> Path:
    if not Path(given).is_dir():
        raise CasegenError("there is no such project folder", Location(str(given)), "Check the path.")
    return Path(given)


def check_rate(rate: object) -> None:
    if not (isinstance(rate, int | float) and 0 <= rate <= 1):
        raise CasegenError(f"{rate!r} is no rate from 0 to 1", hint="Write 20% as 0.2.")


def read_options(
    project: AnyPath,
    columns: Pairs = (),
    skip_bad: bool = False,
    anonymise: bool = False,
    keep_names: bool = False,
    jurisdiction: str | None = None,
) -> ReadOptions:
    """`anonymise` asks for what is done anyway."""
    if anonymise and keep_names:
        raise CasegenError("--anonymise and --keep-names contradict each other", hint="Give one of them.")
    headers = {field.lower(): header for field, header in dict(columns).items()}
    return ReadOptions(
        tuple(headers.items()), skip_bad, keep_names, project_folder(project), jurisdiction or DEFAULT_JURISDICTION
    )


def open_suite(given: Suite | AnyPath, may_be_empty: bool = False) -> Suite:
    """A damaged one is refused here. A large one is streamed."""
    suite = given if isinstance(given, Suite) else stream_suite(given)
    if not (contents(suite).tests or may_be_empty):
        raise CasegenError("the suite has no test", Location(shown(suite_folder(given))), "Build it again.")
    return suite


def suite_folder(given: Suite | AnyPath) -> Path:
    """For messages."""
    return Path(given.name if isinstance(given, Suite) else given)


def day(given: date | str | None) -> date | None:
    if not isinstance(given, str):
        return date(given.year, given.month, given.day) if given else None
    try:
        return datetime.strptime(given, "%Y-%m-%d").date()
    except ValueError:
        raise CasegenError(f"'{given}' is no day", hint="Write year-month-day, such as 2015-11-01.") from None
