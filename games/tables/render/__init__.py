"""A table as HTML, SVG and sentences."""
