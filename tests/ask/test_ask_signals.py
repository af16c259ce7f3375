"""Each service's way of saying that it refuses, cuts, limits or wants money, replayed on loopback."""

import pytest
from loopback import lines, make_suite
from served import running_server  # noqa: F401

from casegen.ask.clients.completions import ONLY_REASONING
from casegen.ask.clients.protocol import REFUSED
from casegen.ask.runs import pool

HALF = "罪名：盗窃罪，刑期：1"


@pytest.fixture
def run(cli, server):
    """Each reply goes to one input, in order."""

    def replay(replies, *more):
        make_suite(*map(str, range(len(replies))))
        server.behave = lambda handler, text, _: replies[int(text)](handler)
        model = ("--model", "m", "--base-url", server.url, "--prompt", "plain", "--concurrency", 1)
        return cli("run", "suite", "--out", "out.jsonl", *model, *more)

    return replay


def error(status, message, code=None, **more):
    return lambda h: h.fail(status, message, code=code, **more)


def body(status, content):
    return lambda h: h.send(status, content)


def minimax(code, message):
    return {"choices": None, "base_resp": {"status_code": code, "status_msg": message}}


def end(reason):
    return {"choices": [{"delta": {}, "finish_reason": reason}]}


def whole_and_streamed(text, *reasons):
    ways = (lambda r: lambda h: h.answer(text, r), lambda r: lambda h: h.stream(text, end(r)))
    return [way(reason) for reason in reasons for way in ways]


def errors():
    return [line.get("error", "") for line in lines()]


def test_every_normal_end_gives_an_answer(run):
    replies = whole_and_streamed("好", "stop", "STOP", "eos", "eos_token", "end_turn", "normal", "null", "", None)
    replies += [
        lambda h: h.answer("好", code=0, message="Success"),
        lambda h: h.answer("好", code=200, error=None),
        lambda h: h.answer("好", output_sensitive=True, base_resp={"status_code": 0, "status_msg": ""}),
        body(200, {"choices": [{"message": {"content": "好", "refusal": None}}]}),
        body(200, {"choices": [{"message": {"content": None, "refusal": "好"}, "finish_reason": "stop"}]}),
    ]
    assert run(replies).exit_code == 0 and [line["answer"] for line in lines()] == ["好"] * len(replies)


def test_any_other_end_is_named_and_paid_for_once(run, server):
    run(whole_and_streamed(HALF, "OTHER", "tool_calls", "stopped_by_operator"))
    assert [one.rpartition(": ")[2] for one in errors()[::2]] == ["OTHER", "tool_calls", "stopped_by_operator"]
    assert errors()[::2] == errors()[1::2] and len(server.requests) == 6


def test_half_a_stream_is_no_answer_however_it_is_closed(run):
    replies = [
        lambda h: h.stream(HALF, end("length"), end("stop")),
        lambda h: h.stream(HALF, end("null"), done=False),
        lambda h: h.stream(HALF, {"code": 10012, "message": "引擎内部错误"}),
        lambda h: h.stream(HALF, minimax(1013, "internal error")),
        lambda h: h.answer(HALF, error={"message": "upstream failed"}),
    ]
    run(replies, "--retries", 0)
    words = ("length limit", "broke off", "引擎内部错误", "internal error", "upstream failed")
    assert [word in one for word, one in zip(words, errors(), strict=True)] == [True] * 5


def test_each_refusal_is_recorded_once_and_never_stops_the_run(run, server):
    blocked, filtered = (
        "The content you provided or machine outputted is blocked.",
        "content_filter: PROHIBITED_CONTENT",
    )
    replies = [
        *whole_and_streamed(HALF, filtered, "content_filter: RECITATION", "SAFETY"),
        body(200, {"choices": [{"index": 0, "finish_reason": filtered}]}),
        error(422, "input new_sensitive (1026)"),
        error(500, "output new_sensitive (1027)"),
        body(200, minimax(1026, "")),
        lambda h: h.answer(HALF, base_resp={"status_code": 1027, "status_msg": "output new_sensitive"}),
        lambda h: h.stream(HALF, end("stop") | {"base_resp": {"status_code": 1027}}),
        error(451, blocked, type="censorship_blocked"),
        error(451, "Provider returned error", 451),
        error(500, "sensitive words detected", "sensitive_words_detected"),
        error(500, "输入内容审核不通过，涉嫌违规，请重新调整输入内容", "10013"),
        lambda h: h.stream(HALF, {"code": 10014, "message": "后续结果无法展示给用户"}),
        error(403, "the content of system field is invalid", "system_unsafe", type="unsafe_request"),
        error(429, "Input data may contain inappropriate content.", "data_inspection_failed"),
    ]
    run(replies, "--give-up-after", 1)
    assert [one.startswith(REFUSED) for one in errors()] == [True] * len(replies) == [True] * len(server.requests)


def test_an_error_that_only_sounds_like_a_signal_is_recorded_as_it_is(run):
    messages = ["names are case-sensitive", "too long: 卡内余额不足", "bad field in {'temperature': 0.0}"]
    run([error(400, message) for message in messages])
    assert errors() == [f"HTTP 400: {message}" for message in messages]


ENDINGS = {
    "no credit": [
        error(500, "insufficient balance (1008)", type="api_error"),
        body(200, minimax(1008, "insufficient balance")),
        error(429, "The postpaid bill is overdue.", "PostpaidBillOverdue"),
        error(400, "Your credit balance is too low to access the Anthropic API."),
        error(403, "Access denied due to overdue account", "account_overdue"),
        error(429, "Your account [1] has exhausted its free trial quota for the [m] model.", "QuotaExceeded"),
        error(403, "token quota is not enough", "pre_consume_token_quota_failed"),
        error(401, "该令牌额度已用尽 TokenStatusExhausted[sk-abc***xyz]"),
    ],
    "usage limit": [
        error(429, "Your account [1] has reached the set inference limit for the [m] model", "SetLimitExceeded"),
        error(429, "You have exceeded the weekly usage quota.", "QuotaExceeded"),
        error(429, "该 API 已达今日调用次数限额，如有更多需求，请联系客服购买", "1304"),
        error(429, "usage limit exceeded (2056)", type="rate_limit_error"),
        error(429, "Your account request reached organization TPD rate limit", type="rate_limit_reached_error"),
        error(429, "hour allocated quota exceeded", "throttling"),
        body(200, {"code": 11201, "message": "日流控超限"}),
    ],
    "--param temperature=null": [
        error(400, "invalid temperature: only 1 is allowed for this model"),
        error(400, "`temperature` is deprecated for this model."),
        error(400, "temperature参数非法：限制数值范围[0,1]", "1210"),
    ],
    "to a valid key": [body(200, minimax(1004, "login fail"))],
}


@pytest.mark.parametrize(("words", "reply"), [(words, one) for words, own in ENDINGS.items() for one in own])
def test_what_no_retry_can_mend_ends_the_run_at_once(run, server, words, reply):
    result = run([lambda h: h.answer("好"), reply, reply])
    assert (result.exit_code, len(server.requests), errors()) == (2, 2, [""])
    assert words in result.stderr and "sk-abc" not in result.stderr


def test_a_run_that_keeps_retrying_says_why_once(run, server, monkeypatch):
    def limited(handler):
        count = len(server.requests)
        return handler.fail(429, f"Too fast. Request ID: a{count}f") if count % 4 else handler.answer("好")

    monkeypatch.setattr(pool, "_LONGEST_LIMIT", 0)
    result = run([limited, limited])
    told = [line for line in result.stderr.splitlines() if "try again" in line]
    assert (result.exit_code, told) == (0, ["Waiting to try again: HTTP 429: Too fast. Request ID: a2f"])


@pytest.mark.parametrize(
    "reply",
    [
        error(429, "The request has exceeded the quota.", "QuotaExceeded"),
        error(400, "AppIdQpsOverFlowError", "11202"),
        body(200, minimax(1039, "token limit")),
    ],
)
def test_a_passing_limit_is_waited_out_in_silence(run, server, monkeypatch, reply):
    monkeypatch.setattr(pool, "_LONGEST_LIMIT", 0)
    result = run([lambda h: reply(h) if len(server.requests) == 1 else h.answer("好")])
    assert (result.exit_code, len(server.requests)) == (0, 2) and "try again" not in result.stderr


@pytest.mark.parametrize("streams", [True, False])
def test_a_model_that_takes_no_plain_call_is_asked_for_a_stream_once(run, server, streams):
    words = "current user api does not support http call"
    run(
        [lambda h: h.stream("好", end("stop")) if streams and server.requests[-1].get("stream") else h.fail(400, words)]
    )
    assert (len(server.requests), errors()) == (2, ["" if streams else f"HTTP 400: {words}"])


def test_a_reasoning_block_alone_is_no_answer(run, server):
    thoughts = [f"<think>{HALF}", f"<think>{HALF}</think>\n\n", f"{HALF}</think>", f"◁think▷{HALF}◁/think▷"]
    replies = [reply for text in thoughts for reply in whole_and_streamed(text, "stop", "length")]
    run([*replies, lambda h: h.answer("<think>想</think>好")])
    assert [one.startswith(ONLY_REASONING) for one in errors()[:-1]] == [True] * 16
    assert (lines()[-1]["answer"], len(server.requests)) == ("<think>想</think>好", 17)
