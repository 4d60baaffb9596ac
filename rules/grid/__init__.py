"""Squares, ground, paths and sight: the geometry that every rule set shares."""
