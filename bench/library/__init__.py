"""The analysis and the emitter on SWI-Prolog's own library."""
