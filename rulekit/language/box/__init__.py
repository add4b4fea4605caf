"""What is in the box: a game's options, pieces and places, settled before any rule."""
