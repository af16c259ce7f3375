"""Ctrl-C, a kill, a full disk and two builds into one folder."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from scale_samples import contents, project, shards_begun, start, theft, wait_until

import casegen
from casegen.io import writing
from casegen.io.scratch import PREVIOUS, scratch_folder
from casegen.suite import folder, replace_folders, suite_files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals and sets limits")


def empty_suite(name, seed):
    names = [f"F{seed}-{number}" for number in range(8)]
    about = {key: {"title": "", "type": "RCT", "built": 0, "wanted": 1} for key in names}
    return suite_files(name, {"seed": seed, "functionalities": about}, dict.fromkeys(names, ()))[1]


@pytest.fixture
def out(tmp_path):
    """It holds an earlier suite, and files of the user's in it and beside it."""
    project(tmp_path, map(theft, range(6000)))
    replace_folders({tmp_path / "out" / "small": empty_suite("small", 0)})
    for name in ("small/notes.txt", ".casegen-mine/notes.txt"):
        (tmp_path / "out" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "out" / name).write_text("mine")
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGTERM, 143), (os.kill, signal.SIGKILL, -9)],
    ids=["ctrl-c", "kill", "kill -9"],
)
def test_a_stopped_build_leaves_the_previous_suite_and_no_worker(out, send, number, status):
    before = contents(out)
    # A shell's background job ignores Ctrl-C, and so would its children.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    build = start(out.parent, "--size", "all", "--jobs", 2, "--out", "out", **listening)
    wait_until(lambda: shards_begun(out) or build.poll() is not None)
    send(build.pid, number)
    _, errors = build.communicate(timeout=60)  # the pipe closes only when the workers have gone too
    assert build.returncode == status and "Traceback" not in errors
    if number == signal.SIGKILL:
        assert contents(out / "small").items() == {(k[6:], v) for k, v in before.items() if k.startswith("small/")}
        with scratch_folder(out):  # as the next build does
            pass
    assert contents(out) == before


@pytest.mark.parametrize(("size", "remedy"), [(5, "TMPDIR"), ("all", "another --out")])
def test_a_full_disk_is_a_clear_error_and_changes_nothing(out, size, remedy):
    import resource

    before = contents(out)
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))}
    build = start(out.parent, "--size", size, "--out", "out", **limit)
    _, errors = build.communicate(timeout=120)
    assert build.returncode == 2 and "cannot be written" in errors and remedy in errors and "Traceback" not in errors
    assert contents(out) == before and not list((out.parent / "tmp").iterdir())


def test_no_suite_is_replaced_unless_all_can_be(out):
    before = contents(out)
    with pytest.raises(casegen.CasegenError, match="cannot be written"):
        folder.replace_folders({out / "small": empty_suite("small", 1), out / "other": {"F1.jsonl": out / "gone"}})
    assert contents(out) == before


def test_builds_into_one_folder_take_turns_and_a_reader_sees_one_of_them(tmp_path):
    def publish(seed):
        for turn in range(10):
            folder.replace_folders({tmp_path / name: empty_suite(name, 10 * seed + turn) for name in "ab"})

    publish(0)
    (tmp_path / "a" / "notes.txt").write_text("mine")
    with ThreadPoolExecutor(3) as threads:
        builds = [threads.submit(publish, seed) for seed in (1, 2, 3)]
        while not all(build.done() for build in builds):
            casegen.load_suite(tmp_path / "a")
    assert not any(build.exception() for build in builds)
    seed = json.loads((tmp_path / "a" / "manifest.json").read_bytes())["seed"]
    expected = {f"{name}/{file}": text.encode() for name in "ab" for file, text in empty_suite(name, seed).items()}
    assert contents(tmp_path) == expected | {"a/notes.txt": b"mine"}


def test_a_file_saved_and_a_ctrl_c_pressed_during_the_swap_both_wait_for_it(out, monkeypatch):
    exchange = writing._exchange

    def meddle(fresh, target):
        (target / "late.txt").write_text("mine too")
        signal.raise_signal(signal.SIGTERM)
        return exchange(fresh, target)

    monkeypatch.setattr(writing, "_exchange", meddle)
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        replace_folders({out / "small": empty_suite("small", 1)})
    signal.signal(signal.SIGTERM, handler)
    assert casegen.load_suite(out / "small").manifest["seed"] == 1
    assert (out / "small" / "late.txt").read_text() == "mine too"


def test_a_suite_that_a_killed_build_had_moved_aside_comes_back_and_a_running_build_is_left_alone(out):
    before = contents(out)
    (aside := out / ".casegen-killed" / PREVIOUS).mkdir(parents=True)
    (aside.parent / "casegen.lock").touch()
    (out / "small").rename(aside / "small")
    with scratch_folder(out) as running, scratch_folder(out):
        assert running.is_dir()
    assert contents(out) == before


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_a_worker_leaves_ctrl_c_to_its_parent_from_its_first_moment(tmp_path):
    program = (
        "import os, signal, casegen\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "os.register_at_fork(after_in_child=lambda: (os.write(1, b'forked'), signal.raise_signal(signal.SIGINT)))\n"
        "casegen.build(only=['F13', 'F14'], size=2, jobs=2)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "forked" in done.stdout and "Traceback" not in done.stderr
