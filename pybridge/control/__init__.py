"""Learned control: situations, their encoding, the networks that rank options, model files."""
