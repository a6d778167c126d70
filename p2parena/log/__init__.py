"""Steps, certificates and regroups; the transcript and its verifier."""
