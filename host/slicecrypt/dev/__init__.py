"""What only slicecrypt's own developers run: generators, the demo and publishing. Nothing imports it."""
