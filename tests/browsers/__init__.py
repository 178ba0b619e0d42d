"""The page in Firefox and WebKit, and under axe-core: `make test-browsers`."""
