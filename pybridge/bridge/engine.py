"""Hosts SWI-Prolog in this process, through pyswip.

Only UTF-8 text crosses: pyswip's conversion of terms loses big integers and accents. Its C-level
interface is used rather than `Prolog.query`, so a call works while the caller has a query open.
"""

import ctypes
import json
import os
import signal
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

from pybridge.bridge.handler import encode, handle
from pybridge.bridge.installation import find_swipl, prolog_library
from pybridge.errors import CreekError

_one_query_at_a_time = threading.RLock()


def call(file: str, predicate: str, request: Mapping[str, Any]) -> Any:
    """Run `predicate(+Request, -Reply)`, exported by `prolog/creek/<file>.pl`."""
    interruptible = threading.current_thread() is threading.main_thread()
    message = {
        "file": file,
        "predicate": predicate,
        "request": request,
        "interruptible": interruptible,
    }
    with _one_query_at_a_time:
        start()
        python_handler = signal.getsignal(signal.SIGINT)
        try:
            outcome = json.loads(_call_with_text(b"creek_bridge", b"serve", encode(message)))
        finally:
            if interruptible and python_handler is not None:
                signal.signal(signal.SIGINT, python_handler)
    if "interrupted" in outcome:
        raise KeyboardInterrupt
    if "error" in outcome:
        raise CreekError(outcome["error"])
    return outcome["reply"]


@cache
def start() -> None:
    """Start Prolog, unless the caller has, and let it reach the handler in this process."""
    swipl = find_swipl()
    os.environ["LIBSWIPL_PATH"], os.environ["SWI_HOME_DIR"] = swipl.shared_library, swipl.home
    library = ctypes.CDLL(swipl.shared_library, mode=ctypes.RTLD_GLOBAL)
    if not library.PL_is_initialised(None, None):
        # Importing pyswip would start Prolog with the user's init file and packs.
        arguments = _arguments(swipl.executable, swipl.home)
        library.PL_initialise(len(arguments) - 1, arguments)
    from pyswip import Prolog, core

    core.PL_register_foreign_in_module("creek_host", "handle", 2, _handle, 0)
    Prolog._init_prolog_thread()
    _run(
        'assertz((creek_host:load(File, "") :- '
        "setup_call_cleanup(open(File, read, In), "
        "(atom_string(Name, File), load_files(creek_host:Name, [stream(In), if(not_loaded)])), "
        "close(In))))"
    )
    bridge = prolog_library() / "creek" / "bridge.pl"
    _call_with_text(b"creek_host", b"load", os.fsencode(bridge))


@cache  # Prolog keeps the pointers.
def _arguments(executable: str, home: str) -> "ctypes.Array[ctypes.c_char_p]":
    words = [executable, "-q", "--no-signals", "--no-tty", "-f", "none", "--no-packs"]
    encoded = [os.fsencode(word) for word in [*words, f"--home={home}"]]
    return (ctypes.c_char_p * (len(encoded) + 1))(*encoded, None)


def _run(goal: str) -> None:
    from pyswip import core

    term = core.PL_new_term_ref()
    core.PL_chars_to_term(goal, term)
    core.PL_call(term, None)


def _call_with_text(module: bytes, name: bytes, text: bytes) -> bytes:
    from pyswip import Prolog, core

    Prolog._init_prolog_thread()
    frame = core.PL_open_foreign_frame()
    try:
        arguments = core.PL_new_term_refs(2)
        _put_text(arguments, text)
        predicate = core.PL_predicate(name, 2, module)
        if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, predicate, arguments):
            raise CreekError("SWI-Prolog gave no reply")
        return _get_text(arguments + 1)
    finally:
        core.PL_discard_foreign_frame(frame)


def _put_text(term: int, text: bytes) -> None:
    from pyswip import core

    core.PL_put_chars(term, core.PL_STRING | core.REP_UTF8, len(text), text)


def _get_text(term: int) -> bytes:
    from pyswip import core

    text = ctypes.c_char_p()
    core.PL_get_chars(term, ctypes.byref(text), core.CVT_STRING | core.REP_UTF8)
    return text.value or b""


@ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t, ctypes.c_size_t)
def _handle(request: int, reply: int) -> int:
    from pyswip import core

    answer = core.PL_new_term_ref()
    _put_text(answer, handle(_get_text(request)))
    return int(core.PL_unify(ctypes.c_size_t(reply), ctypes.c_size_t(answer)))
