"""The bridge: one request and reply protocol between Python and SWI-Prolog."""
