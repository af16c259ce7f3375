import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import casegen
from casegen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """The records of these builds would push the user's own out."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "data" / "criminal" / "cail2018.jsonl").is_file():
        pytest.skip("the real cases are not in ../shared, and are not part of the repository")
    return folder


@pytest.fixture(scope="session")
def starter_suites():
    """The default build, made once. It writes nothing, and its `stale` says how the tracked one differs."""
    return casegen.build(project=ROOT, out=ROOT / "generated", check=True)


@pytest.fixture(scope="session")
def starter_suite(starter_suites):
    return starter_suites["ljpcheck"]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, list):
            content = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file
