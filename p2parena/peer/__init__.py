"""One seat, free of I/O: messages, time and randomness in; messages, records and events out."""
