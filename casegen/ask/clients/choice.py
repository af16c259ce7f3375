"""From the options that name a model to the model itself."""

import os
import sys
from dataclasses import dataclass

from casegen.ask.clients.address import Address
from casegen.ask.clients.cail_labels import CailLabels
from casegen.ask.clients.command import Command
from casegen.ask.clients.endpoint import Endpoint
from casegen.ask.clients.function import Function, FunctionModel
from casegen.ask.clients.parameters import Parameters, read_parameters
from casegen.ask.clients.protocol import Model
from casegen.ask.clients.python import PythonModel
from casegen.ask.clients.secret import Secret
from casegen.ask.runs.pool import Pace
from casegen.core.errors import CasegenError
from casegen.core.jurisdiction import Jurisdiction
from casegen.core.listener import Listener
from casegen.core.option_checks import check_temperature, check_whole, flag

_TIMEOUT, _LONGEST_TIMEOUT = 300, 1_000_000
_KINDS = ("model", "python", "predictor", "command")
_ONLY_WITH = {
    "base_url": ("model",),
    "temperature": ("model",),
    "max_tokens": ("model",),
    "param": ("model",),
    "stream": ("model",),
    "accu": ("predictor",),
    "law": ("predictor",),
    "interpreter": ("python", "predictor"),
    "batch_size": ("predictor", "command"),
    "one_shot": ("command",),
    "timeout": _KINDS,
}


@dataclass(frozen=True)
class ModelChoice:
    """The fields are the options of `casegen run`."""

    model: str | Function | None = None
    python: str | Function | None = None
    predictor: str | os.PathLike[str] | None = None
    command: str | None = None
    base_url: str | None = None
    key_env: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    param: Parameters = ()
    stream: bool = False
    name: str | None = None
    accu: str | os.PathLike[str] | None = None
    law: str | os.PathLike[str] | None = None
    interpreter: str | os.PathLike[str] | None = None
    batch_size: int | None = None
    one_shot: bool = False
    concurrency: int | None = None
    retries: int | None = None
    timeout: float | None = None
    give_up_after: int = Pace.give_up_after

    def __post_init__(self) -> None:
        kinds = [kind for kind in _KINDS if getattr(self, kind) not in (None, "")]
        if len(kinds) != 1:
            hint = "Give --model NAME with --base-url URL, --python FILE.py:NAME, or --command 'PROGRAM …'."
            raise CasegenError(f"{' and '.join(f'--{k}' for k in kinds) or 'no model'}: name exactly one", hint=hint)
        for option, fitting in _ONLY_WITH.items():
            value = getattr(self, option)
            if not (value is False or value in (None, (), {})) and self.kind not in fitting:
                named = "a callable" if self.kind == "callable" else flag(self.kind)
                hint = f"It goes with {' or '.join(map(flag, fitting))}."
                raise CasegenError(f"{flag(option)} is of no use to {named}", hint=hint)
        check_whole(1, max_tokens=self.max_tokens, batch_size=self.batch_size)
        check_whole(1, 1000, concurrency=self.concurrency)
        check_whole(0, retries=self.retries, give_up_after=self.give_up_after)
        check_temperature(self.temperature)
        if self.name is not None and not (self.name.strip() and self.name.isprintable()):
            raise CasegenError("--name must be one line of text", hint="Write it like --name baseline-v2.")
        if self.timeout is not None and not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise CasegenError(f"--timeout must be a finite number above 0, and at most {_LONGEST_TIMEOUT:,}")

    @property
    def kind(self) -> str:
        return "callable" if self._function is not None else next(kind for kind in _KINDS if getattr(self, kind))

    @property
    def _function(self) -> Function | None:
        return next((one for one in (self.model, self.python) if callable(one)), None)

    def pace(self, listener: Listener) -> Pace:
        concurrency, retries, backoff = (4, 5, 0.5) if self.kind == "model" else (1, 1, 0)
        retries = retries if self.retries is None else self.retries
        return Pace(self.concurrency or concurrency, retries, backoff, self.give_up_after, listener)

    def check_prompt(self, prompted: bool) -> None:
        if prompted and self.predictor:
            raise CasegenError("--prompt is of no use to --predictor", hint="A Predictor takes the facts alone.")

    def open(self, pack: Jurisdiction, listener: Listener, usual_temperature: float = 0) -> Model:
        model = self._client(pack, listener, usual_temperature)
        if self.name and self.name.strip() != model.name:
            model.identity["called"], model.name = model.name, self.name.strip()
        return model

    def _client(self, pack: Jurisdiction, listener: Listener, usual_temperature: float) -> Model:
        secret, timeout = Secret(self.key_env), self.timeout or _TIMEOUT
        if self._function is not None:
            return FunctionModel(self._function, secret)
        if self.model:
            address = (self.base_url or os.environ.get("OPENAI_BASE_URL", "")).strip()
            if not address:
                hint = "Give --base-url, such as http://127.0.0.1:8000/v1, or set OPENAI_BASE_URL."
                raise CasegenError("the endpoint's address is missing", hint=hint)
            temperature = float(usual_temperature if self.temperature is None else self.temperature)
            parameters = {"temperature": temperature, "max_tokens": self.max_tokens}
            parameters |= {"stream": self.stream} | read_parameters(self.param)
            where, name = Address(address), str(self.model)
            return Endpoint(where, name, parameters, timeout, secret, listener.say, pack.without_thoughts)
        if self.command:
            size = self.batch_size or (256 if self.one_shot else 1)
            return Command(self.command, size, self.one_shot, timeout, secret)
        labels = CailLabels(self.accu, self.law, pack.statutes.article_number) if self.predictor else None
        size = (self.batch_size or 32) if labels else 1
        interpreter = str(self.interpreter or sys.executable)
        return PythonModel(str(self.predictor or self.python), labels, size, interpreter, timeout, secret)
