"""Hosts SWI-Prolog in this process, through pyswip.

Only UTF-8 text crosses: pyswip's conversion of terms loses big integers and accents. Its C-level
interface is used rather than `Prolog.query`, so a call works while the caller has a query open.
"""

import atexit
import ctypes
import os
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from pybridge.bridge.handler import decode, encode, handle
from pybridge.bridge.installation import find_swipl, prolog_library
from pybridge.errors import CreekError

_one_query_at_a_time = threading.RLock()


def call(file: str, predicate: str, request: Mapping[str, Any]) -> Any:
    """Run `predicate(+Request, -Reply)`, exported by `prolog/creek/<file>.pl`."""
    interruptible = _in_main_thread()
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
            outcome = decode(_call_with_text(b"creek_bridge", b"serve", encode(message)))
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
    ours = not library.PL_is_initialised(None, None)
    if ours:
        # Importing pyswip would start Prolog with the user's init file and packs.
        arguments = _arguments(swipl.executable, swipl.home)
        library.PL_initialise(len(arguments) - 1, arguments)
    from pyswip import core

    if ours and not _in_main_thread():
        atexit.unregister(core.cleanupProlog)  # It would wait for this thread, long gone by then.
    core.PL_register_foreign_in_module("creek_host", "handle", 2, _foreign_handle, 0)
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


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def _frame() -> Iterator[None]:
    """Room for terms, and for a thread without an engine, one that does not outlive the call."""
    from pyswip import core

    borrowed = core.PL_thread_self() == -1
    if borrowed and core.PL_thread_attach_engine(None) < 0:
        raise CreekError("SWI-Prolog cannot run in this thread")
    frame = core.PL_open_foreign_frame()
    try:
        yield
    finally:
        core.PL_discard_foreign_frame(frame)
        if borrowed:
            core._lib.PL_thread_destroy_engine()


@_frame()
def _run(goal: str) -> None:
    from pyswip import core

    term = core.PL_new_term_ref()
    core.PL_chars_to_term(goal, term)
    core.PL_call(term, None)


@_frame()
def _call_with_text(module: bytes, name: bytes, text: bytes) -> bytes:
    from pyswip import core

    arguments = core.PL_new_term_refs(2)
    _put_text(arguments, text)
    predicate = core.PL_predicate(name, 2, module)
    if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, predicate, arguments):
        raise CreekError("SWI-Prolog gave no reply")
    return _get_text(arguments + 1)


def _put_text(term: int, text: bytes) -> None:
    from pyswip import core

    core.PL_put_chars(term, core.PL_STRING | core.REP_UTF8, len(text), text)


def _get_text(term: int) -> bytes:
    from pyswip import core

    text = ctypes.c_char_p()
    core.PL_get_chars(term, ctypes.byref(text), core.CVT_STRING | core.REP_UTF8)
    return text.value or b""


def _handle(request: int, reply: int) -> int:
    from pyswip import core

    answer = core.PL_new_term_ref()
    _put_text(answer, handle(_get_text(request)))
    return int(core.PL_unify(ctypes.c_size_t(reply), ctypes.c_size_t(answer)))


_foreign_handle = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t, ctypes.c_size_t)(_handle)
