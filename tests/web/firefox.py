"""Drives an installed Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import base64
import json
import re
import subprocess
import time

from web.serving import PATIENCE
from websockets.sync.client import connect

SPOT = """(selector, text) => {
  const fits = one =>
    one.checkVisibility({visibilityProperty: true}) && one.textContent.includes(text);
  const target = [...document.querySelectorAll(selector)].find(fits);
  if (!target) return null;
  target.scrollIntoView({block: "center"});
  const {x, y, width, height} = target.getBoundingClientRect();
  const spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return target.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""


class Firefox:
    """Every host name leads to `address`, so that nothing is asked of the network."""

    def __init__(self, program, profile, address):
        settings = {
            "network.dns.forceResolve": address,
            "network.proxy.type": 0,
            "ui.prefersReducedMotion": 1,
            "dom.ipc.processPrelaunch.enabled": False,
            "fission.autostart": False,
        }
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
        (profile / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--no-remote", "--profile", profile]
        self._log = profile / "log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [*command, "--remote-debugging-port", "0"], stdout=log, stderr=log
            )
        self._sent, self.complaints = 0, []

    def __enter__(self):
        try:
            found = wait_for(lambda: re.search(r"BiDi listening on (\S+)\s", self._log.read_text()))
            self._socket = connect(f"{found[1]}/session", proxy=None, max_size=None).__enter__()
            self.call("session.new", capabilities={})
            self.call("session.subscribe", events=["log.entryAdded"])
        except BaseException:
            self._process.kill()
            raise
        return self

    def __exit__(self, *_):
        self._socket.close()
        self._process.terminate()
        self._process.wait(PATIENCE)

    def call(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(2 * PATIENCE))).get("id") != self._sent:
            if answer["params"].get("type") == "javascript":
                self.complaints.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise ConnectionError(answer["message"])
        return answer["result"]

    def open(self, address, width=1280, height=800):
        context = self.call("browsingContext.create", type="window")["context"]
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=context, viewport=size)
        window = Window(self, context)
        window.go(address)
        return window


def wait_for(find, what=""):
    deadline = time.monotonic() + 2 * PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


class Window:
    def __init__(self, firefox, context):
        self._call, self._context = firefox.call, context

    def go(self, address):
        self._call("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def value(self, expression):
        """None while the page is being replaced, or lacks what the expression reads."""
        asked = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        try:
            answer = self._call("script.evaluate", target={"context": self._context}, **asked)
        except ConnectionError:
            return None
        return json.loads(answer.get("result", {}).get("value", "null"))

    def until(self, expression):
        return wait_for(lambda: self.value(expression), expression)

    def sees(self, selector, text=""):
        """Where such an element is, once nothing lies over it."""
        return self.until(f"({SPOT})({json.dumps(selector)}, {json.dumps(text)})")

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])

    def click(self, selector, text=""):
        x, y = self.sees(selector, text)
        presses = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, selector, text):
        self.value(f"document.querySelector({json.dumps(selector)}).focus()")
        self._act(
            "key", [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        )

    def picture(self):
        return base64.b64decode(
            self._call("browsingContext.captureScreenshot", context=self._context)["data"]
        )
