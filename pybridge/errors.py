"""The one error that CREEK raises for anything its user can put right."""


class CreekError(Exception):
    """Bad input or a missing part of the installation. The text names the cause."""
