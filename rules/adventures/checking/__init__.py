"""This package is the checker, which says whether a party can finish an adventure or get stuck in it."""
