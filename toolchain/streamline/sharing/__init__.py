"""Passes over specialised operations that do nothing twice."""
