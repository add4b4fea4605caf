"""What stands between a seat's views and events, and the screens that draw them."""
