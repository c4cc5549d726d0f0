"""Answers Prolog's requests, whichever side is the host.

Run as a module, it serves a plain `swipl` over standard input and output, a line a request.
"""

import importlib
import json
import os
import sys
from typing import Any

from pybridge.errors import CreekError

NOT_FINITE = "a number that is not finite cannot pass between Prolog and Python"


def encode(message: Any) -> bytes:
    # SWI-Prolog 9.0.4 leaves escaped surrogate pairs split, and reads no NaN.
    try:
        return json.dumps(message, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeEncodeError as error:
        text = error.object[max(0, error.start - 20) : error.end + 20]
        raise CreekError(f"this text is not valid UTF-8: {text!a}") from None
    except ValueError:
        raise CreekError(NOT_FINITE) from None


def decode(text: bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.doc.startswith(("NaN", "Inf"), error.pos):  # Prolog writes 1.5NaN and 1.0Inf.
            raise CreekError(NOT_FINITE) from None
        raise


def handle(line: bytes) -> bytes:
    """Call service `package.name`, the function `name` of `pybridge.package.services`.

    Never raises: an exception that reached Prolog's stack could pass for a success.
    """
    try:
        message = decode(line)
        package, _, name = message["service"].rpartition(".")
        service = getattr(importlib.import_module(f"pybridge.{package}.services"), name)
        return encode({"reply": service(message["request"])})
    except CreekError as error:
        return encode({"error": str(error)})
    except ModuleNotFoundError as error:
        return encode({"error": f"{sys.executable} lacks a part of CREEK's Python side: {error}"})
    except BaseException as error:
        return encode({"error": f"Python raised {error!r}"})


def serve() -> None:
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # A stray print must not pass for a reply.
        for line in sys.stdin.buffer:
            replies.write(handle(line) + b"\n")
            replies.flush()


if __name__ == "__main__":
    serve()
