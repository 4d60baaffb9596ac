"""A commander for any side, under any rules that have a doctrine."""
