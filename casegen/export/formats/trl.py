"""Training data in TRL's conversational shapes: messages to fine-tune on, and preferences with an explicit prompt."""

from casegen.core import Json
from casegen.export.job import Job, Output
from casegen.export.training.lessons import Lessons


def write(job: Job) -> Output:
    lessons = Lessons(job)
    chats = ({"messages": _said("user", one.question) + _said("assistant", one.right)} for one in lessons.all)
    preferences = (
        {
            "prompt": _said("user", one.question),
            "chosen": _said("assistant", one.right),
            "rejected": _said("assistant", one.wrong),
        }
        for one in lessons.with_wrong
    )
    files = {"sft.jsonl": job.json_lines(chats), "preferences.jsonl": job.json_lines(preferences), **lessons.facts_file}
    return Output(files, lessons.notes)


def _said(role: str, content: str | None) -> list[Json]:
    return [{"role": role, "content": content}]
