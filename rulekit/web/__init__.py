"""The table in a browser. Games go in; each browser gets its own seat's view, events and moves.

`match` holds one game and its record, and `frames` decides what a seat is sent. `room` joins a
match to its browsers: `screens` says whose view each has, `company` what their people can do apart
from moving, and `pacing` when bots and clocks move. `hall` keeps the rooms, and `app` and
`connection` speak HTTP and WebSocket. Rules run in threads and bots in processes, so the event loop
waits for neither. `server.serve` starts it all.
"""
