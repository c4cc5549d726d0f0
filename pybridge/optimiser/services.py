"""What a Prolog job tells the process that is waiting for it."""

from collections.abc import Mapping
from typing import Any

from pybridge.bridge.worker import tell_parent


def progress(request: Mapping[str, Any]) -> None:
    tell_parent(request)


def expect(request: Mapping[str, Any]) -> None:
    tell_parent(request)
