"""Rule text to syntax trees, one logical line at a time."""
