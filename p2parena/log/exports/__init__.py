"""The export: what the rules did at each step, with which a transcript can be checked without them."""
