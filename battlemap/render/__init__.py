"""Turns a view of a battle into the fragments that pages and sockets both send."""
