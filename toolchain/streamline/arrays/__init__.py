"""Passes that make arrays cheaper, or do without them."""
