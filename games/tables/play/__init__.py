"""From the first deal to the end. Each step runs inside `changing`."""
