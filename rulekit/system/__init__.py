"""What differs between operating systems: files, shells and signals. It knows nothing of games."""
