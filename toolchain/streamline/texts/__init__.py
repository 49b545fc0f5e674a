"""Passes that spare making texts."""
