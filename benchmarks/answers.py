"""How often `casegen read answers` is right, leaves an answer unanswered, or is wrong in silence.

    python benchmarks/answers.py answers.jsonl labels.jsonl [--errors]

Both files are JSON Lines. An answer has `id` and `answer`. A label has `id`, and `charges` or `term` or both: `[]` or
null where the answer gives none. Labelled charges are put under their official names, and compared as sets.
A wrong reading is "reported" if it holds a name that is on no list.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from casegen.api.read import read_answers
from casegen.lexicon import Lexicons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the answers that are not read rightly")
    options = parser.parse_args()
    official = Lexicons().jurisdiction().answers.charges
    read = {one["id"]: one for one in read_answers(options.answers)}
    counts: dict[str, Counter[str]] = {"charges": Counter(), "term": Counter(), "all": Counter()}
    for label in (json.loads(line) for line in options.labels.read_text("utf-8").splitlines() if line.strip()):
        asked = [key for key in ("charges", "term") if key in label]
        if label["id"] not in read or not asked:
            parser.error(f"the label {label['id']!r} has no answer, or has neither 'charges' nor 'term'")
        for key in asked:
            wanted, given = label[key], read[label["id"]][key]
            if key == "charges":
                wanted, given = official(wanted or ()), official(given)
            wrong = "reported" if key == "charges" and read[label["id"]].get("unlisted") else "silently wrong"
            outcome = "right" if given == wanted else "unanswered" if given in (None, ()) else wrong
            counts[key][outcome] += 1
            counts["all"][outcome] += 1
            if options.errors and outcome != "right":
                print(f"{label['id']}: {outcome}: labelled {wanted}, read {given}")
    for key, count in counts.items():
        if total := count.total():
            right = f"{count['right']} of {total} right ({count['right'] / total:.1%})"
            faults = ", ".join(f"{count[kind]} {kind}" for kind in ("unanswered", "reported", "silently wrong"))
            print(f"{key}: {right}, {faults}")


if __name__ == "__main__":
    main()
