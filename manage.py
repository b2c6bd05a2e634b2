#!/usr/bin/env python
"""The `chickenfoot` command, under the name that Django projects give it."""

from chickenfoot_site.cli import main

if __name__ == "__main__":
    main()
