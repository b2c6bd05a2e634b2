"""House rules: in words, as a form, and saved under a name."""
