"""Runs adventures with no DM, as standing jobs (V18 to V22)."""
