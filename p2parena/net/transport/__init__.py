"""Addresses, ports, TLS and frames."""
