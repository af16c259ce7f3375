"""What Ctrl-C and a polite kill (SIGTERM) do to work in progress."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def long_job() -> Iterator[None]:
    """A polite kill clears up as Ctrl-C does, and then ends the program with status 143."""
    killed: list[int] = []

    def interrupt(number: int) -> None:
        killed.append(number)
        raise KeyboardInterrupt

    try:
        with _handling(interrupt, signal.SIGTERM):
            yield
    except KeyboardInterrupt:
        if killed:
            raise SystemExit(128 + killed[0]) from None
        raise


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and a polite kill wait until the block is done. A process that starts in it never gets Ctrl-C."""
    caught: list[int] = []
    try:
        with _handling(caught.append, signal.SIGINT, signal.SIGTERM), _masking(signal.SIGINT):
            yield
    finally:
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def _masking(number: int) -> Iterator[None]:
    """A spawned process loses its parent's handlers, but keeps its mask. Windows has no masks."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [number])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def _handling(handle: Callable[[int], None], *numbers: int) -> Iterator[None]:
    with ExitStack() as restore:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            before = signal.signal(number, lambda number, _: handle(number))
            restore.callback(signal.signal, number, signal.SIG_DFL if before is None else before)
        yield
