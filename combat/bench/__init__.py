"""The test bench: simulated battles, a slice at a time, in a process of their own."""
