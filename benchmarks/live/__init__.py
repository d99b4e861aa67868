"""Real battles over real sockets, on a loopback server of our own, for the load and crash benchmarks."""
