"""Passes over calls: who calls whom, and copying and inlining functions."""
