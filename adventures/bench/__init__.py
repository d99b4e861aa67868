"""This package tries an adventure on the test bench."""
