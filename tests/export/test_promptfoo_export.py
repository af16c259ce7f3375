"""promptfoo is not run. The results here follow its type EvaluateResult, as of 0.121.20."""

import json
import os
from pathlib import Path

import pytest
from canned import canned_fixture, invoke  # noqa: F401

SCHEMA = os.environ.get("PROMPTFOO_SCHEMA")
OTHER_ANSWER = "罪名：放火罪，刑期：死刑"


def load(out):
    lines = (out / "tests.jsonl").read_text(encoding="utf-8").splitlines()
    return json.loads((out / "promptfooconfig.json").read_text(encoding="utf-8")), [json.loads(line) for line in lines]


@pytest.fixture
def results(canned, tmp_path):
    _, tests = load(canned.export("promptfoo", tmp_path / "export"))
    return [
        {
            "id": f"uuid-{number}",
            "promptIdx": 0,
            "testIdx": number,
            "provider": {"id": "openai:chat:canned", "label": ""},
            "response": {"output": canned.reply(test["vars"]["messages"][-1]["content"]), "finishReason": "stop"},
            "success": True,
            "failureReason": 0,
            "testCase": test,
            "vars": test["vars"],
            "metadata": test["metadata"],
        }
        for number, test in enumerate(tests)
    ]


def save(folder, results):
    output = {"evalId": "eval-1", "results": {"version": 3, "prompts": [], "results": results}, "config": {}}
    (folder / "results.json").write_text(json.dumps(output, indent=2, ensure_ascii=False), encoding="utf-8")
    return folder / "results.json"


def counts(scores, name):
    return [(one["term"] or one["charge"])[name] for one in scores.values()]


@pytest.mark.skipif(
    not SCHEMA, reason="set PROMPTFOO_SCHEMA to promptfoo's config-schema.json; see docs/how-to/use-a-runner.md"
)
@pytest.mark.parametrize("options", [(), ("--model", "org/name", "--max-tokens", 50, "--prompt", "plain")])
def test_the_config_and_tests_fit_promptfoos_schema(canned, tmp_path, options):
    import jsonschema

    schema = json.loads(Path(SCHEMA).read_text(encoding="utf-8"))
    validator = jsonschema.validators.validator_for(schema)(schema)
    config, tests = load(canned.export("promptfoo", tmp_path, *options))
    validator.validate(config)
    validator.validate(config | {"tests": tests})
    assert not validator.is_valid(config | {"tests": [tests[0] | {"options": {"disableVarExpansion": "yes"}}]})
    assert not validator.is_valid(config | {"providers": [7]})


def test_case_text_is_only_where_promptfoo_leaves_it_alone(canned, tmp_path):
    config, tests = load(canned.export("promptfoo", tmp_path))
    assert {test["description"]: test["vars"]["messages"] for test in tests} == canned.messages
    # It would fill in or load a variable that is a string, and strings in tests that the config lists.
    assert {value for test in tests for value in test["vars"].values() if isinstance(value, str)} == set(canned.answers)
    assert (config["prompts"], config["tests"]) == (["{{ messages | dump }}"], "file://tests.jsonl")
    assert all(test["options"]["disableVarExpansion"] for test in tests)


def test_the_config_takes_the_options_and_names_no_host(canned, tmp_path):
    config, _ = load(canned.export("promptfoo", tmp_path, "--model", "org/name", "--max-tokens", 50))
    [provider] = config["providers"]
    assert provider["id"] == "openai:chat:org/name"
    assert {"temperature": 0, "max_tokens": 50}.items() <= provider["config"].items()
    assert "http" not in json.dumps(config) and config["sharing"] is False


def test_the_same_score_from_json_and_json_lines_in_any_order(canned, results, tmp_path):
    assert canned.score(save(tmp_path, results[::-1])) == canned.expected
    (tmp_path / "results.jsonl").write_text("".join(json.dumps(result) + "\n" for result in results))
    assert canned.score(tmp_path / "results.jsonl") == canned.expected


@pytest.mark.parametrize("stripped", ["vars", "metadata"])
def test_the_id_survives_stripping(canned, results, tmp_path, stripped):
    for result in results:
        result[stripped] = result["testCase"][stripped] = {}
    assert canned.score(save(tmp_path, results)) == canned.expected


def test_an_answer_stands_when_the_users_own_assertion_fails(canned, results, tmp_path):
    failed = [result | {"success": False, "failureReason": 1, "error": "Expected output to…"} for result in results]
    assert canned.score(save(tmp_path, failed)) == canned.expected


@pytest.mark.parametrize(
    "change",
    [
        {"response": None, "failureReason": 2, "error": "timed out"},
        {"response": {"error": "API error: 500"}},
        {"response": {"output": "罪名：盗窃罪，刑期：1个月", "finishReason": "length"}},
        {"response": {"output": OTHER_ANSWER, "finishReason": "content_filter"}},
        {"response": {"output": "[output stripped]"}},
        {"response": {}, "error": "No output"},
    ],
)
def test_a_failed_or_cut_reply_is_unanswered(canned, results, tmp_path, change):
    scores = canned.score(save(tmp_path, [*results[:-1], results[-1] | change]))
    assert sum(counts(scores, "unanswered")) == sum(counts(canned.expected, "unanswered")) + 1


def test_repeats_do_not_replace_the_first_answer(canned, results, tmp_path):
    first = [result | {"testIdx": 2 * result["testIdx"]} for result in results]
    again = [result | {"testIdx": result["testIdx"] + 1, "response": {"output": OTHER_ANSWER}} for result in first]
    scores = canned.score(save(tmp_path, again + first))
    assert all(counts(scores, name) == counts(canned.expected, name) for name in ("failed", "unanswered"))


def test_each_provider_and_prompt_is_a_model(canned, results, tmp_path):
    second_prompt = [result | {"promptIdx": 1} for result in results]
    labelled = [result | {"promptIdx": 2, "provider": {"id": "echo", "label": "rival"}} for result in results]
    result = invoke("score", canned.folder, save(tmp_path, results + second_prompt + labelled), "--jobs", 1)
    assert all(name in result.stdout for name in ("canned (column 1)", "canned (column 2)", "rival"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "truncated"),
        (lambda text: text.replace('"t-', '"t-0'), "not for this suite"),
        (lambda text: text.replace("casegen_id", "question"), "not for this suite"),
        (lambda text: text.replace('"testIdx"', '"row"'), "has no 'testIdx'"),
        (lambda text: '{"evalId": null, "results": {"results": []}}', "holds no result"),
    ],
)
def test_a_truncated_or_foreign_file_is_refused(canned, results, tmp_path, spoil, message):
    path = save(tmp_path, results)
    path.write_text(spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    result = invoke("score", canned.folder, path)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    "response",
    [
        {"output": 'API error: 400 Bad Request\n{"error": {"code": "invalid_prompt"}}', "isRefusal": True},
        {"output": "刑期：1", "finishReason": "model_context_window_exceeded"},
        {"output": "刑期：1", "finishReason": "sensitive"},
        {"output": "刑期：1", "finishReason": "content_filter: recitation"},
        {"output": "刑期：1", "finishReason": "other"},
        {"output": "Thinking: 也许是盗窃罪\n\n", "finishReason": "stop"},
    ],
)
def test_an_errors_text_or_half_a_reply_is_no_answer(canned, results, tmp_path, response):
    results[0]["response"] = response
    assert "1 id with an error" in invoke("score", canned.folder, save(tmp_path, results)).stderr


def test_a_reasoning_model_keeps_its_limit_and_fields_can_be_left_out(canned, tmp_path):
    options = ("--max-tokens", 50, "--param", "temperature=null", "--param", "enable_thinking=false")
    settings = load(canned.export("promptfoo", tmp_path, *options))[0]["providers"][0]["config"]
    assert (settings["max_completion_tokens"], settings["passthrough"]) == (50, {"enable_thinking": False})
    assert "temperature" not in settings
