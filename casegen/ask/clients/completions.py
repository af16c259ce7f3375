"""Reading a chat completion, whole or streamed, and an error. `run` and the runners' results share this reading."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from casegen.ask.clients.protocol import REFUSED, RequestFailure
from casegen.ask.clients.signals import meaning
from casegen.core import Json

CUT = "the reply was cut at the length limit"
ONLY_REASONING = "only reasoning came, and no answer"
EMPTY = "the reply is empty"
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_UNFINISHED = {
    "cut": CUT,
    "context_full": "the reply was cut because the model's context was full",
    "refused": f"{REFUSED}: its content filter stopped the reply",
    "broken_off": "the server broke off the reply",
}
_REASONING = ("reasoning_content", "reasoning")
_EVENT_STARTS = (b"data:", b"event:", b"id:", b"retry:", b":")


class Completion(NamedTuple):
    """A count of tokens is 0 where the server gives none."""

    text: str
    finish_reason: str = ""
    reasoned: bool = False
    completion_tokens: int = 0
    prompt_tokens: int = 0
    model: str = ""

    def failure(self, limits: Collection[object] = ()) -> RequestFailure | None:
        """Why this is no answer. `limits` are the request's on tokens: some servers report "stop" even at one."""
        if not (ending := meaning("finish", self.finish_reason)):
            return RequestFailure(f"the reply may be cut, since it ended for an unknown reason: {self.finish_reason}")
        if ending == "whole" and self.completion_tokens and self.completion_tokens in limits:
            ending = "cut"
        if self.reasoned and not self.text.strip() and ending in ("whole", "cut"):
            return RequestFailure(ONLY_REASONING)
        if ending != "whole":
            return RequestFailure(_UNFINISHED[ending], transient=ending == "broken_off")
        return None if self.text.strip() else RequestFailure(EMPTY, transient=True)


class ServiceError(NamedTuple):
    """`meaning` is one of signals.csv, or empty. `words` are the service's own."""

    meaning: str
    words: str


def read_completion(body: Any) -> Completion:
    """Raises one of `MALFORMED` if it is none. A model's refusal in its own words is its answer."""
    if reports_error(body):
        raise ValueError
    choice, usage = body["choices"][0], body.get("usage") or {}
    message = choice.get("message") or {}  # Google sends none for a text that it refuses
    return Completion(
        _text(message).strip(),
        _finish_reason(choice),
        any(map(message.get, _REASONING)),
        int(usage.get("completion_tokens") or 0),
        int(usage.get("prompt_tokens") or 0),
        str(body.get("model") or ""),
    )


def reports_error(body: Json) -> bool:
    """Of a reply with status 200, or an event of its stream. It may hold a part of an answer too."""
    code = str(body.get("code"))  # some gateways give 0 or 200 here when all is well
    failed = code.isdecimal() and int(code) >= 400
    return bool(failed or body.get("error") or (body.get("base_resp") or {}).get("status_code"))


def read_error(body: Any, status: int) -> ServiceError:
    """Only its codes and message are searched, since the rest may echo the case."""
    if isinstance(body, str):
        with suppress(ValueError, RecursionError):
            body = json.loads(body)
    codes = []
    for key in ("error", "base_resp", "detail", "message", "status_msg", "code"):
        if isinstance(body, dict):
            codes += [f"{name}={body[name]}" for name in ("code", "status_code", "type") if body.get(name)]
            body = body.get(key) or body
    return ServiceError(meaning("error", " ".join([*codes, str(body)]), status), str(body))


def parse_body(data: bytes) -> Any:
    """A reply's JSON. The events of a stream are joined into the completion, or the error, that they add up to."""
    if not data.lstrip().startswith(_EVENT_STARTS):
        return json.loads(data)
    events = [line[5:].strip() for line in data.lstrip().splitlines() if line.startswith(b"data:")]
    whole: Json = {}
    deltas, reason = [], ""
    for chunk in (json.loads(event) for event in events if event not in (b"", b"[DONE]")):
        if reports_error(chunk):
            return chunk
        whole |= {key: chunk[key] for key in ("model", "usage") if chunk.get(key)}
        for choice in chunk.get("choices") or ():
            if not choice.get("index"):
                deltas.append(choice.get("delta") or {})
                # A relay may add its own "stop" to a reply that was cut.
                if (given := _finish_reason(choice)) and meaning("finish", reason) == "whole":
                    reason = given
    ended = reason or b"[DONE]" in events
    message = {"content": "".join(map(_text, deltas)), "reasoning": any(d.get(k) for d in deltas for k in _REASONING)}
    return whole | {"choices": [{"message": message, "finish_reason": reason if ended else "abort"}]}


def _finish_reason(choice: Json) -> str:
    """Empty if there is none, for which some streams write "null"."""
    reason = choice.get("finish_reason")
    return "" if reason in (None, "null") else str(reason)


def _text(message: Json) -> str:
    content = message.get("content") or message.get("refusal") or ""  # the model's own refusal is its reply
    return content if isinstance(content, str) else "".join(p["text"] for p in content if p.get("type") == "text")
