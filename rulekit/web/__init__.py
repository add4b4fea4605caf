"""The table in a browser. Games go in; each browser gets its own seat's view, events and moves.

`match` holds one game and decides what a seat is sent. `room` joins it to browsers and bots, `hall`
keeps the rooms, and `app` and `connection` speak HTTP and WebSocket. Rules run in threads and bots
in processes, so the event loop waits for neither. `server.serve` starts it all.
"""
