"""Gets bytes from one peer to another, on trio. It knows no lobby, and keeps no file."""
