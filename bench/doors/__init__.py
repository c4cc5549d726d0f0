"""Start-up time and memory through the command line, swipl and Python."""
