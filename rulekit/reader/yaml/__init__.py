"""YAML text to located nodes, and back."""
