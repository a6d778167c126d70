"""The games that ship with the library."""
