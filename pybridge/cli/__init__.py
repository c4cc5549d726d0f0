"""The `creek` command: a module for each subcommand, each a thin layer over the Python API."""
