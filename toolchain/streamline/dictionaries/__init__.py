"""Passes over the records that have computed keys."""
