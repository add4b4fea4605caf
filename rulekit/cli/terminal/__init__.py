"""A game in progress at a terminal: who is asked, what the screen holds, and what is saved."""
