"""What each seat sees and remembers, and the worlds that it could take for the true one."""
