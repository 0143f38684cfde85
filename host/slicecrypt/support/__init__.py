"""Plumbing that knows nothing of AES: errors, files, the cache, paths and outside programs."""
