"""The service that `creek doctor` calls to see that the bridge works."""

import platform
import sys
from typing import Any

import numpy as np


def ping(request: Any) -> dict[str, Any]:
    """Say who answers. A Python without numpy could serve no model, and fails on import."""
    return {
        "python": f"Python {platform.python_version()} with numpy {np.__version__}",
        "executable": sys.executable,
        "request": request,
    }
