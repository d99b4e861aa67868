"""What every app uses, and that knows none of them: columns, form fields and care of processes."""
