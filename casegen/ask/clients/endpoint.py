"""A model behind an OpenAI-compatible endpoint, through the official client."""

import json
import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from email.utils import parsedate_to_datetime
from typing import Any

from casegen.ask.clients.address import Address
from casegen.ask.clients.completions import (
    CUT,
    MALFORMED,
    ONLY_REASONING,
    ServiceError,
    parse_body,
    read_completion,
    read_error,
)
from casegen.ask.clients.connection import connect, withholds_key
from casegen.ask.clients.protocol import REFUSED, Question, Reply, RequestFailure
from casegen.ask.clients.secret import Secret
from casegen.ask.clients.usage import Usage
from casegen.core import Json, digest
from casegen.core.errors import CasegenError

_LIMITS = ("max_tokens", "max_completion_tokens")
_STREAMING = ("stream", "stream_options")
_ADVICE = {CUT: " (raise --max-tokens)", ONLY_REASONING: " (raise --max-tokens, or turn reasoning off with --param)"}
_HOPELESS = {
    "no_credit": ("the account has no credit left", "Add some, and run this again."),
    "usage_limit": ("the account has reached its usage limit", "Raise it or wait for its reset, and run this again."),
    "bad_parameter": (
        "the model does not take these settings",
        "Give --param temperature=null, and --param max_completion_tokens=N in place of --max-tokens.",
    ),
}
_LONGEST_WAIT = 300


class Endpoint:
    batch_size = 1

    def __init__(
        self,
        address: Address,
        name: str,
        parameters: Json,
        timeout: float,
        secret: Secret,
        say: Callable[[str], None],
        without_thoughts: Callable[[str], str],
    ) -> None:
        self.name, self.identity, self._called = name, dict(address.identity), name
        self._address, self._host, self._timeout, self._secret = address, address.host, timeout, secret
        self._parameters = {k: v for k, v in parameters.items() if v is not None and k not in _STREAMING}
        self._stream = bool(parameters.get("stream"))
        self._stream_options = parameters.get("stream_options", {"include_usage": True})
        # A higher limit only completes the replies that were cut, so a run may resume with one.
        self.settings = digest(
            json.dumps({k: v for k, v in self._parameters.items() if k not in _LIMITS}, sort_keys=True)
        )
        self._usage, self._counting = Usage(), threading.Lock()
        self.usage: Usage | None = self._usage
        self._reached = self._answered = False
        self._without_thoughts = without_thoughts
        self._client = connect(address, secret, timeout, say)

    def ask(self, questions: Sequence[Question]) -> list[Reply]:
        return [self._request(question, self._stream) for question in questions]

    def close(self) -> None:
        self._client.close()

    def _request(self, question: Question, stream: bool) -> Reply:
        import openai

        with self._counting:
            self._usage.requests += 1
        try:
            body = self._post(list(question.messages), stream)
        except openai.APIStatusError as error:
            self._reached, status = True, error.status_code
            said = read_error(error.response.text, status)
            if said.meaning == "stream_only" and not stream:
                self._stream = True
                return self._request(question, stream=True)
            return self._rejected(status, said, error.response.headers)
        except Exception as error:  # while a body is read, the client passes on its HTTP library's own errors
            return self._lost(error)
        return self._read(question, body)

    def _post(self, messages: list[Any], stream: bool) -> bytes:
        """The client's timeout starts again with every byte, so the whole reply has a deadline too."""
        deadline, body = time.monotonic() + self._timeout, bytearray()
        streaming = {"stream": True, "stream_options": self._stream_options} if stream else {}
        fields = self._parameters | {key: value for key, value in streaming.items() if value}
        completions = self._client.chat.completions.with_streaming_response
        # llama.cpp drops a connection after a stream without saying so, and the next request on it would be lost.
        headers = {"Connection": "close"} if stream else {}
        request = completions.create(model=self._called, messages=messages, extra_body=fields, extra_headers=headers)
        with request as response:
            self._reached = True
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
        return bytes(body)

    def _lost(self, error: Exception) -> RequestFailure:
        cause = error.__cause__ or error
        kinds = type(error).__name__ + type(cause).__name__
        detail = self._secret.excerpt(str(cause))
        if any(kind in kinds for kind in ("ConnectError", "ConnectTimeout", "ProxyError")):
            if not self._reached:
                running = "the server and the proxy are" if self._address.proxy else "the server is"
                hint = f"Check --base-url, and that {running} running."
                raise CasegenError(f"{self._host} cannot be reached: {detail}", hint=hint)
            return RequestFailure(f"the server cannot be reached: {detail}", transient=True)
        self._reached = True
        if "Timeout" in kinds:
            return RequestFailure(f"no whole reply within {self._timeout:g} s (--timeout)", transient=True)
        return RequestFailure(f"the connection was dropped: {detail}", transient=True)

    def _rejected(self, status: int, error: ServiceError, headers: Mapping[str, str]) -> RequestFailure:
        # With 401 the server's words often quote a part of the key.
        message = "HTTP 401" if status == 401 else f"HTTP {status}: {self._secret.excerpt(error.words)}"
        self._end_if_hopeless(status, error.meaning, message)
        if error.meaning == "refused":
            return RequestFailure(f"{REFUSED} ({message})")
        wait = _retry_after(headers)
        if error.meaning == "rate_limit":
            return RequestFailure(message, transient=True, wait=wait or 0.0)
        return RequestFailure(message, status in (200, 408, 409) or status >= 500, wait)

    def _end_if_hopeless(self, status: int, meaning: str, message: str) -> None:
        unexplained = not (meaning or self._answered)
        if meaning == "bad_key" or (status == 403 and unexplained):
            variable = self._secret.variable
            if withholds_key(self._address, self._secret):
                hint = f"Use an https address. To send a key over plain HTTP, set it and give --key-env {variable}."
                raise CasegenError(f"{self._host} wants a key (HTTP {status})", hint=hint)
            cause = "refused the key" if self._secret.value else "wants a key"
            raise CasegenError(f"{self._host} {cause} (HTTP {status})", hint=f"Set {variable} to a valid key.")
        if meaning in _HOPELESS:
            cause, hint = _HOPELESS[meaning]
            raise CasegenError(f"{cause} ({message})", hint=hint)
        if (300 <= status < 400 or status in (404, 405)) and unexplained:
            hint = "Check --model and --base-url. The address usually ends in /v1, and redirects are not followed."
            raise CasegenError(f"{self._host} has no such model or address ({message})", hint=hint)

    def _read(self, question: Question, data: bytes) -> Reply:
        body: Any = data.decode(errors="replace")
        try:
            body = parse_body(data)
            completion = read_completion(body)
        except MALFORMED:
            error = read_error(body, 200)
            if error.meaning and isinstance(body, dict):  # a stream has sent its status before it fails
                return self._rejected(200, error, {})
            said = self._secret.excerpt(error.words)
            return RequestFailure(f"the reply is no whole chat completion: {said}", transient=True)
        self._answered = True
        with self._counting:
            self._usage.add_reply(question.messages, completion.prompt_tokens, completion.completion_tokens)
        if completion.text and not self._without_thoughts(completion.text).strip():
            completion = completion._replace(text="", reasoned=True)
        if failure := completion.failure([self._parameters.get(key) for key in _LIMITS]):
            message = self._secret.excerpt(failure.message)  # it may quote the finish reason
            return RequestFailure(message + _ADVICE.get(message, ""), failure.transient)
        served = {"served": self._secret.excerpt(completion.model)} if completion.model else {}
        return {"answer": self._secret.hide(completion.text), **served}


def _retry_after(headers: Mapping[str, str]) -> float | None:
    written = headers.get("retry-after", "")
    try:
        seconds = float(written)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(written).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(max(seconds, 0), _LONGEST_WAIT) if math.isfinite(seconds) else None
