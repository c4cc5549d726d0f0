"""Runs a job in a process of its own.

The user's program then has a whole Prolog to itself, as it has under `swipl`, and whatever it
does (halt, crash, catch every time limit) the caller can end it and carry on.
"""

import contextlib
import importlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

from pybridge.bridge.installation import find_swipl
from pybridge.errors import CreekError

Report = Callable[[str, int, int], None]
GRACE_SECONDS = 3

_parent: IO[str] | None = None


def run_isolated(job: str, request: Mapping[str, Any], report: Report | None = None) -> Any:
    """Return what `job`, as "module:function", makes of `request`. Both travel as JSON."""
    find_swipl()
    search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        start_new_session=True,  # Ctrl-C is for us, and the program's own children end with it.
        text=True,
    )
    assert child.stdin and child.stdout
    messages: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_forward, args=(child.stdout, messages), daemon=True).start()
    try:
        print(json.dumps({"job": job, "request": request}), file=child.stdin, flush=True)
        return _outcome(messages, report)
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
        with contextlib.suppress(BrokenPipeError):
            child.stdin.close()


def _forward(lines: IO[str], messages: "queue.SimpleQueue[dict[str, Any]]") -> None:
    with lines:
        for line in lines:
            if line.endswith("\n"):
                messages.put(json.loads(line))
    messages.put({"error": "SWI-Prolog stopped: the program halted it, or it crashed"})


def _outcome(messages: "queue.SimpleQueue[dict[str, Any]]", report: Report | None) -> Any:
    patience, otherwise = None, ""
    while True:
        try:
            message = messages.get(timeout=patience)
        except queue.Empty:
            raise CreekError(otherwise) from None
        if "result" in message:
            return message["result"]
        if "error" in message:
            raise CreekError(message["error"])
        if "bug" in message:
            raise RuntimeError(message["bug"])
        if "otherwise" in message:
            seconds, otherwise = message["seconds"], message["otherwise"]
            patience = None if seconds is None else seconds + GRACE_SECONDS
        elif report:
            report(message["label"], message["done"], message["total"])


def tell_parent(message: Mapping[str, Any]) -> None:
    """Send progress (`label`, `done`, `total`), or a deadline (`seconds`, `otherwise`)."""
    if _parent:
        print(json.dumps(message), file=_parent, flush=True)


def _serve() -> None:
    global _parent
    orders, _parent = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    order = json.loads(orders.readline())
    threading.Thread(target=_end_with_parent, args=(orders,), daemon=True).start()
    module, _, function = order["job"].partition(":")
    try:
        result = getattr(importlib.import_module(module), function)(order["request"])
        tell_parent({"result": result})
    except CreekError as error:
        tell_parent({"error": str(error)})
    except Exception:
        tell_parent({"bug": traceback.format_exc()})
    os._exit(0)  # Halting Prolog would run the program's own hooks.


def _end_with_parent(orders: IO[str]) -> None:
    orders.read()
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    importlib.import_module("pybridge.bridge.worker")._serve()
