"""The commands, a file each. `collection/` serves `digitize`, and `interactive/` serves `serve`."""
