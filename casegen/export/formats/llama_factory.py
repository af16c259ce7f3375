"""Training data in LLaMA-Factory's sharegpt shape, with the dataset_info.json that describes it."""

import json

from casegen.core import Json
from casegen.export.job import Data, Job, Output
from casegen.export.training.lessons import Lessons

_CHATS: Json = {"file_name": "sft.jsonl", "formatting": "sharegpt", "columns": {"messages": "conversations"}}
_PREFERENCES = _CHATS | {
    "file_name": "preferences.jsonl",
    "ranking": True,
    "columns": {"messages": "conversations", "chosen": "chosen", "rejected": "rejected"},
}


def write(job: Job) -> Output:
    lessons = Lessons(job)
    chats = ({"conversations": [_said("human", one.question), _said("gpt", one.right)]} for one in lessons.all)
    preferences = (
        {
            "conversations": [_said("human", one.question)],
            "chosen": _said("gpt", one.right),
            "rejected": _said("gpt", one.wrong),
        }
        for one in lessons.with_wrong
    )
    files: dict[str, Data] = {
        "dataset_info.json": json.dumps({"casegen_sft": _CHATS, "casegen_preferences": _PREFERENCES}, indent=2) + "\n",
        "sft.jsonl": job.json_lines(chats),
        "preferences.jsonl": job.json_lines(preferences),
        **lessons.facts_file,
    }
    use = f"Set dataset_dir: {job.out}, and dataset: casegen_sft or casegen_preferences."
    return Output(files, (*lessons.notes, use))


def _said(role: str, value: str | None) -> Json:
    return {"from": role, "value": value}
