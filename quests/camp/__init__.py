"""This package runs the table between battles (X, Q6, Q8). Each service here runs under the table's lock."""
