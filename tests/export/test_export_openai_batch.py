import json
import re
import runpy
from pathlib import Path

import pytest
from canned import MODEL, canned_fixture  # noqa: F401
from loopback import Handler
from served import running_server  # noqa: F401

from casegen.export.formats import openai_batch


def requests(folder):
    return [json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()]


def result(key, content, reason="stop", model=MODEL):
    choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", "content": content}}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": model, "choices": [choice]}
    return {"id": "batch_req_1", "custom_id": key, "response": {"status_code": 200, "body": body}, "error": None}


def expired(key):
    return {"id": "batch_req_2", "custom_id": key, "response": None, "error": {"code": "batch_expired", "message": "x"}}


def rejected(key):
    response = {"status_code": 400, "body": {"error": {"message": "too long"}}}
    return {"id": "batch_req_3", "custom_id": key, "response": response, "error": None}


def test_requests_and_results_have_the_official_clients_types(canned, tmp_path):
    pytest.importorskip("openai", reason='pip install ".[openai]"')
    from openai.types.batch_create_params import BatchCreateParams
    from openai.types.chat import ChatCompletion
    from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming as Body
    from pydantic import TypeAdapter

    batches, bodies = TypeAdapter(BatchCreateParams), TypeAdapter(Body)
    for line in requests(canned.export("openai-batch", tmp_path, "--max-tokens", 99, "--temperature", 0.5)):
        checked = bodies.validate_python(line["body"])
        assert checked | {"messages": list(checked["messages"])} == line["body"]  # unknown fields would be dropped
        assert (checked["max_completion_tokens"], checked["temperature"], line["method"]) == (99, 0.5, "POST")
        batches.validate_python({"completion_window": "24h", "endpoint": line["url"], "input_file_id": "f"})
    ChatCompletion.model_validate(result("t-1", "答")["response"]["body"])


def test_each_input_is_asked_once_and_unchanged(canned, tmp_path):
    lines = requests(canned.export("openai-batch", tmp_path / "a"))
    assert [(line["custom_id"], line["body"]["messages"]) for line in lines] == list(canned.messages.items())
    plain = requests(canned.export("openai-batch", tmp_path / "b", "--prompt", "plain", "--model", "m"))
    assert {line["custom_id"]: line["body"]["messages"][0]["content"] for line in plain} == canned.suite.inputs
    assert {line["body"]["model"] for line in plain} == {"m"}


def test_files_keep_to_the_limits():
    def parts(*given):
        return map(b"".join, openai_batch._parts(*given))

    assert [part.count(b"\n") for part in parts([(b"x\n", 0)] * 100_001, 1)] == [50_000, 50_000, 1]
    assert [len(part) for part in parts([(b"x" * 10**6, 0)] * 101, 1)] == [100 * 10**6, 10**6]
    assert [len(part) for part in parts([(b"x", 4)] * 5, 8)] == [2, 2, 1]


def test_fields_can_be_added_and_left_out(canned, tmp_path):
    options = ("--param", "temperature=null", "--param", "enable_thinking=false", "--batch-url", "/v4/chat/completions")
    for line in requests(canned.export("openai-batch", tmp_path, *options)):
        assert (list(line["body"]), line["url"]) == (["model", "messages", "enable_thinking"], "/v4/chat/completions")


def test_the_example_sends_each_file_once_however_often_it_runs(canned, tmp_path, server):
    folder = canned.export("openai-batch", tmp_path / "batch", "--batch-tokens", 5000)
    uploads, batches = [], []

    class Service(Handler):
        def do_POST(self):
            data = self.rfile.read(int(self.headers["Content-Length"]))
            made = uploads if self.path.endswith("files") else batches
            made.append(re.findall(r'"custom_id": ?"(.+?)"', data.decode()))
            self.send(200, {"id": str(len(made) - 1)})

        def do_GET(self):
            number = re.search(r"/(\d+)", self.path)[1]
            lines = "".join(json.dumps(result(key, canned.answers[key])) + "\n" for key in uploads[int(number)])
            batch = {"id": number, "status": "completed", "output_file_id": number}
            self.send(200, lines.encode() if self.path.endswith("content") else batch)

    server.RequestHandlerClass = Service
    client = pytest.importorskip("openai").OpenAI(base_url=server.url, api_key="none")
    submit = runpy.run_path(str(Path(__file__).parents[2] / "examples/submit_batch.py"))["submit"]
    files = sorted(folder.glob("requests-*.jsonl"))
    for path in files * 2:
        submit(client, path)
    assert len(batches) == len(files) > 1 and canned.score(folder) == canned.expected


def test_an_unknown_end_or_an_error_under_status_200_is_no_answer(canned, cli, write):
    keys = list(canned.answers)
    lines = [result(keys[0], "刑期：1", "OTHER"), result(keys[1], "刑期：1")]
    lines[1]["response"]["body"]["base_resp"] = {"status_code": 1027, "status_msg": "output new_sensitive"}
    lines += [result(key, canned.answers[key]) for key in keys[2:]]
    scored = cli("score", canned.folder, write("output", lines), "--json")
    assert json.loads(scored.stdout)["problems"]["errors"] == sorted(keys[:2]) and "refused, by charge" in scored.stderr


def test_the_services_signals_are_read_as_in_a_run(canned, cli, write):
    keys = list(canned.answers)
    reasons = ("model_context_window_exceeded", "sensitive", "insufficient_system_resource")
    lines = [result(key, "刑期：1", reason) for key, reason in zip(keys, reasons, strict=False)]
    refusal = {"status_code": 400, "body": {"error": {"code": "data_inspection_failed", "message": "no"}}}
    lines += [rejected(keys[3]) | {"response": refusal}, *(result(key, canned.answers[key]) for key in keys[4:])]
    scored = cli("score", canned.folder, write("output", lines), "--json")
    assert json.loads(scored.stdout)["problems"]["errors"] == sorted(keys[:4])
    assert sum(map(int, re.findall(r"(\d+) of", scored.stderr.partition("refused, by charge")[2].split("\n")[0]))) == 2


def test_the_size_limit_counts_bytes_and_stale_parts_go(canned, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(openai_batch, "MOST_BYTES", 12_000)
        parts = list(canned.export("openai-batch", tmp_path).glob("*.jsonl"))
    assert len(parts) > 3 and max(path.stat().st_size for path in parts) <= 12_000
    split = requests(tmp_path)
    assert requests(canned.export("openai-batch", tmp_path)) == split


def test_results_and_errors_in_any_order_give_the_canned_score(canned, tmp_path, write):
    asked = requests(canned.export("openai-batch", tmp_path / "batch"))
    lines = [result(one["custom_id"], canned.reply(one["body"]["messages"][-1]["content"])) for one in asked][::-1]
    retried = [expired(lines[0]["custom_id"]), rejected(lines[1]["custom_id"])]
    files = [write(f"batch/{n}", part) for n, part in enumerate([retried, lines[:5], lines[5:], []])]
    assert canned.score(*files) == canned.score(*files[::-1]) == canned.score(tmp_path / "batch") == canned.expected


def test_cut_filtered_failed_and_absent_replies_are_counted_as_no_answer(canned, cli, write):
    keys = list(canned.answers)
    lines = [result(key, canned.answers[key]) for key in keys[7:]]
    lines += [result(keys[0], canned.answers[keys[0]], "length"), result(keys[1], "罪名：盗窃罪", "content_filter")]
    lines += [result(keys[2], None), result(keys[3], "") | {"response": {"status_code": 200, "body": {}}}]
    files = write("errors", [expired(keys[4]), rejected(keys[5])]), write("output", lines)
    scores = json.loads(cli("score", canned.folder, *files, "--json").stdout)
    assert scores["model"] == MODEL
    assert (scores["problems"]["errors"], scores["problems"]["missing"]) == (sorted(keys[:6]), [keys[6]])


def test_wrong_files_are_refused(canned, cli, write):
    key = next(iter(canned.answers))
    whole = write("whole", [result(key, "答"), result(key, "答")])
    cases = {
        "cut:2: broken JSON": [write("cut", whole.read_bytes()[:-30])],
        "stub:1: broken JSON": [write("stub", whole.read_bytes()[:60])],
        "not for this suite": [write("other", [result("t-0", "答")])],
        "holds no results": [canned.export("openai-batch", "requests")],
        "names no model": [whole, write("b", [result(key, "答", model="b")]), write("errors", [expired(key)])],
    }
    for said, files in cases.items():
        outcome = cli("score", canned.folder, *files)
        assert outcome.exit_code == 2 and said in outcome.stderr
