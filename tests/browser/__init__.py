"""A package, so that its fixtures end with it: Playwright's event loop would break the tests that follow."""
