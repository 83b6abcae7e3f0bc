"""Tables, their store, the HTTP API and the pages. Bot workers import this package, so it loads nothing."""
