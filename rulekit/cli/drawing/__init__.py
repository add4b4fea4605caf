"""Views and events in, styled lines out. No input, no output, and no state but the view."""
