"""The test bench simulates battles, a slice at a time, in a process of their own."""
