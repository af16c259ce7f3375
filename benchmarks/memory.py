"""Peak memory of the commands that read a suite, on a small suite and on a large one.

    python benchmarks/memory.py SMALL LARGE --answers FILE --out FOLDER [WORK…]
    python benchmarks/memory.py --judgments FILE [--times 1 10] --out FOLDER

Raw answers are drawn from FILE (JSON lines with `answer`), with a tag that makes each distinct. Structured predictions
are at random, and for `--repeat` come three to a text, each with a raw answer beside it.
Each row ends in digests of all that the command wrote, so two versions can be held side by side.
With --judgments, `jurisbench` is built from so many times that file's judgments.
"""

import argparse
import json
import random
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from corpora import enlarge
from digests import FORMATS, digests
from measuring import Run, run_and_read

_MODEL = 'def answer(text):\n    return f"罪名：盗窃罪\\n刑期：有期徒刑{len(text) % 60 + 6}个月\\n理由：{text[:150]}"\n'
_SCORE = ("score", "../suite", "--jobs", 1)
_RUN = ("run", "../suite", "--python", "../model.py:answer", "--out", "out.jsonl")
_FORMATS = ("trl", "llama-factory", *FORMATS)  # xlsx comes last: this process then holds too much
_OWN = {"cail": ("--out", "out.json"), "xlsx": ("--out", "out.xlsx")}
WORK: dict[str, tuple[object, ...]] = {
    "score": (*_SCORE, "../structured.jsonl"),
    "score-json": (*_SCORE, "../structured.jsonl", "--json"),
    "score-raw": (*_SCORE, "../raw.jsonl", "--json"),
    "score-tests": (*_SCORE, "../structured.jsonl", "--tests", "tests.jsonl"),
    "score-repeat": (*_SCORE, "../repeated.jsonl", "--json"),
    "score-html": (*_SCORE, "../structured.jsonl", "--html", "report.html"),
    "score-two": (*_SCORE, "../structured.jsonl", "../repeated.jsonl", "--html", "report.html"),
    "compare": ("compare", "../suite", "../structured.jsonl", "../other.jsonl", "--jobs", 1, "--json"),
    "explain": ("explain", "../suite", "../structured.jsonl", "--jobs", 1, "--json"),
    "run": _RUN,
    "resume": _RUN,
    "run-repeat": (*_RUN, "--repeat", 2),
    **{name: ("export", "../suite", "--to", name, *_OWN.get(name, ("--out", "out"))) for name in _FORMATS},
}


def lines(path: Path) -> Iterator[dict]:
    with path.open("rb") as file:
        yield from map(json.loads, file)


def prepare(suite: Path, answers: Path, folder: Path) -> None:
    """A line at a time: a child's peak counts what this process held when it was started."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "suite").unlink(missing_ok=True)
    (folder / "suite").symlink_to(suite.resolve())
    (folder / "model.py").write_text(_MODEL, encoding="utf-8")
    said, rng, seen = [one["answer"] for one in lines(answers)], random.Random(0), set()
    paths = (path for path in sorted(suite.glob("*.jsonl")) if not path.name.startswith("inputs."))
    tests = (test for path in paths for test in lines(path))
    with ExitStack() as stack:
        names = ("structured", "other", "raw", "repeated")
        *files, again = (stack.enter_context((folder / f"{name}.jsonl").open("w", encoding="utf-8")) for name in names)
        for key, gold in ((one["id"], test["gold"]) for test in tests for one in test["inputs"]):
            if key not in seen:
                seen.add(key)
                labels = {"charges": gold["charges"], "articles": gold["articles"]}
                replies = [labels | {"term": rng.randint(1, 120)} for _ in range(2)]
                for file, reply in zip(files, [*replies, {"answer": f"{rng.choice(said)}\n({key})"}], strict=True):
                    print(json.dumps({"id": key, **reply}, ensure_ascii=False), file=file)
                raw = {"findings": [], "answer": said[len(seen) % len(said)]}
                for repeat in range(3):
                    reply = replies[repeat % 2] | {"repeat": repeat} | raw
                    print(json.dumps({"id": key, **reply}, ensure_ascii=False), file=again)


def measured(folder: Path, *args: object, resuming: Path | None = None) -> tuple[Run, str]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if resuming:
        shutil.copy(resuming, folder)
    done, printed = run_and_read(*args, folder=folder)
    (folder / "printed").write_text(printed, encoding="utf-8")
    return done, sha256(repr(digests(folder)).encode()).hexdigest()[:8]


def show(name: str, both: Iterable[tuple[Run, str]]) -> None:
    (small, first), (large, second) = both
    print(
        f"{name:<13}{small.largest_mb:5.0f} MB to {large.largest_mb:5.0f} MB, "
        f"{large.largest_mb / small.largest_mb:.2f} times; "
        f"CPU {small.cpu_seconds:5.1f} s and {large.cpu_seconds:5.1f} s; {first} {second}",
        flush=True,
    )


def built(judgments: Path, times: int, folder: Path) -> tuple[Run, str]:
    corpus = enlarge(judgments, times * sum(1 for _ in lines(judgments)), folder / "judgments.jsonl", "text")
    options = ("--only", "jurisbench", "--set", "depth_cause=commonest", "--fresh", "--jobs", 1, "--out", ".")
    return measured(folder / f"jurisbench-{times}", "build", "--corpus", corpus.resolve(), *options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("given", nargs="*", metavar="SMALL LARGE WORK", help=f"{', '.join(WORK)}; resume follows run")
    parser.add_argument("--answers", type=Path)
    parser.add_argument("--judgments", type=Path)
    parser.add_argument("--times", type=int, nargs=2, default=(1, 10))
    parser.add_argument("--out", type=Path, required=True)
    asked = parser.parse_intermixed_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    if asked.judgments:
        return show("jurisbench", (built(asked.judgments, times, asked.out) for times in asked.times))
    if len(asked.given) < 2 or not asked.answers:
        parser.error("give two suites and --answers, or else --judgments")
    folders = [asked.out / "small", asked.out / "large"]
    for suite, folder in zip(asked.given, folders, strict=False):
        prepare(Path(suite), asked.answers, folder)
    for name in asked.given[2:] or WORK:
        earlier = {folder: folder / "run/out.jsonl" if name == "resume" else None for folder in folders}
        show(name, (measured(folder / name, *WORK[name], resuming=earlier[folder]) for folder in folders))


if __name__ == "__main__":
    main()
