"""Starts `rulekit serve` as a user would, and talks to it as a browser does."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 30


class Server:
    def __init__(self, folder, *arguments, env=None, host="127.0.0.1"):
        self.folder, self.host, self.port = folder, host, 0
        self._arguments, self._env = arguments, env
        self._seats = []
        self.start()

    def start(self):
        command = [sys.executable, "-m", "rulekit", "serve", "--data", self.folder / "tables"]
        command += ["--host", self.host, "--port", str(self.port), "--pace", "0", *self._arguments]
        with (self.folder / "stderr").open("ab") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, env=self._env, text=True
            )
        line = self.process.stdout.readline()
        assert line.startswith(f"Open http://{self.host}:"), self.errors
        self.address = line.split()[1].rstrip("/")
        self.port = urlsplit(self.address).port

    @property
    def errors(self):
        return (self.folder / "stderr").read_text()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for seat in self._seats:
            seat.close()
        self.process.terminate()
        try:
            self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        assert "Traceback" not in self.errors, self.errors

    def request(self, path, method="GET", body=None, **headers):
        """The response, with its text as `body`."""
        connection = HTTPConnection(self.host, self.port, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request(method, path, data, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        response.body = response.read().decode()
        connection.close()
        return response

    def json(self, *arguments, **headers):
        return json.loads(self.request(*arguments, **headers).body)

    def people_for(self, game):
        return ["human"] * json.loads(self.request(f"/api/games/{game}").body)["seats"][0]

    def table(self, game, seats=("human", "human"), **more):
        response = self.request("/api/tables", "POST", {"game": game, "seats": seats, **more})
        assert response.status == 201, response.body
        return json.loads(response.body)

    def record(self, table):
        """Where the server keeps this table's record."""
        tickets = (self.folder / "tables").glob("*.links.json")
        ticket = next(path for path in tickets if table["watch"] in path.read_text())
        return ticket.with_name(ticket.name.replace(".links.json", ".jsonl"))

    def socket(self, link, **settings):
        address = f"ws://{self.host}:{self.port}/ws/{link}"
        return connect(address, proxy=None, max_queue=None, open_timeout=PATIENCE, **settings)

    def sit(self, link):
        self._seats.append(Seat(self.socket(link)))
        return self._seats[-1]

    def turned_away(self, link):
        """The reason."""
        with self.socket(link) as socket:
            return json.loads(socket.recv(PATIENCE))["reason"]

    def seated(self, table):
        return [self.sit(link) for link in table["links"] if link]


class Seat:
    """Keeps every frame that it was sent."""

    def __init__(self, socket):
        self.socket, self.frames = socket.__enter__(), []
        self.state = self.present = None
        self.until("present")

    def close(self):
        self.socket.close()

    def until(self, *kinds):
        while True:
            frame = json.loads(self.socket.recv(PATIENCE))
            self.frames.append(frame)
            if frame["type"] == "state":
                self.state = frame
            if frame["type"] == "present":
                self.present = frame
            if frame["type"] in kinds:
                return frame

    def catch_up(self, at):
        while self.state["at"] < at:
            self.until("state")
        return self.state

    def ask(self, **message):
        self.socket.send(json.dumps(message))
        return self.until(
            "accepted", "refused", "why", "draft", "moment", "outline", "rematch", "done"
        )

    def do(self, **message):
        answer = self.ask(**message)
        assert answer == {"type": "done"}, answer

    def synced(self):
        """Once it has read all that was sent so far."""
        self.socket.send('{"type": "ping"}')
        self.until("pong")
        return self

    def move(self, text=None, at=None):
        """By default the first move listed, as of the last state that was read."""
        text = text or self.state["moves"][0]["text"]
        return self.ask(type="move", move=text, at=self.state["at"] if at is None else at)


def play(seats, *moves):
    """Makes each move for the first seat that is waited for, and lets everyone catch up."""
    for move in moves:
        answer = seats[seats[0].state["view"]["waiting"][0]].move(move)
        assert answer["type"] == "accepted", answer
        for seat in seats:
            seat.catch_up(answer["at"])
