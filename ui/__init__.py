"""What every page is built from: components, template tags, form fields and pictures."""
