"""Bounds stacks, and finds blocking calls, in a linked Baton firmware."""
