"""Passes that choose the form that objects take, or do without them."""
