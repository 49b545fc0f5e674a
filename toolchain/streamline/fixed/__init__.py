"""Passes for the `fixed` model alone, which let the native lanes keep numbers as counts of steps."""
