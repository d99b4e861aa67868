"""The one page on which an adventure is written. `saving` says how an edit travels."""
