"""The room, the phones' messages and the web server. The only sockets."""
