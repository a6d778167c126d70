"""Links whose other end has proved who it is: the handshake, both ways to open one, and the mesh of them."""
