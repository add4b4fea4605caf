"""Bytes to data that knows its file, line and column: YAML, tables and overlays."""
