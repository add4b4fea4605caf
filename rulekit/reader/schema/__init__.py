"""The keys of a game file, and the check of a file against them."""
