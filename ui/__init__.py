"""This package holds what every page is built from: components, template tags, form fields and pictures."""
