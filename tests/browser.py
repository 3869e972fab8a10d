"""Drives headless Chromium through its DevTools protocol, over a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import shutil
import signal

import pytest

PATIENCE_SECONDS = 300
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-extensions",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-crash-reporter",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
    "--log-level=3",
]
# The browser itself must reach nothing either: no host and no message bus.
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
NO_BUS = {"DBUS_SYSTEM_BUS_ADDRESS": "disabled:", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}


def pipe_above(lowest):
    """Chromium wants descriptors 3 and 4, so ours must not be those."""
    ends = os.pipe()
    moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, lowest) for end in ends]
    for end in ends:
        os.close(end)
    return moved


class Browser:
    """One tab. `errors` gathers the page's exceptions, and `requests` the addresses that it asked for."""

    def __init__(self, profile):
        program = shutil.which("chromium") or pytest.skip("needs chromium")
        their_input, self.commands = pipe_above(5)
        self.answers, their_output = pipe_above(5)
        actions = [(os.POSIX_SPAWN_DUP2, their_input, 3), (os.POSIX_SPAWN_DUP2, their_output, 4)]
        environment = {**os.environ, **NO_BUS, "HOME": str(profile)}
        words = [program, *FLAGS, *OFFLINE, f"--user-data-dir={profile}"]
        self.process = os.posix_spawn(program, words, environment, file_actions=actions, setsid=True)
        os.close(their_input)
        os.close(their_output)
        self.unread, self.last_id, self.session = b"", 0, {}
        self.errors, self.requests = [], []
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1360, 860)

    def close(self):
        os.killpg(self.process, signal.SIGKILL)
        os.waitpid(self.process, 0)
        os.close(self.commands)
        os.close(self.answers)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.answers], [], [], PATIENCE_SECONDS)[0], "Chromium does not answer"
            piece = os.read(self.answers, 1 << 20)
            assert piece, "Chromium has stopped"
            self.unread += piece
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        match message.get("method"):
            case "Runtime.exceptionThrown":
                self.errors.append(message["params"]["exceptionDetails"])
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
        return message

    def call(self, method, **parameters):
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in message, message
        return message["result"]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_until(self, condition):
        self.evaluate(f"""new Promise(done => {{
            const poll = () => ({condition}) ? done() : setTimeout(poll, 10);
            poll();
        }})""")

    def open(self, path):
        self.call("Page.navigate", url="about:blank")
        self.requests.clear()
        self.call("Page.navigate", url=path.as_uri())
        self.wait_until("location.protocol === 'file:' && document.readyState === 'complete'")

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => each.textContent)")

    def click(self, selector, holding=""):
        candidates = f"[...document.querySelectorAll({json.dumps(selector)})]"
        self.evaluate(f"{candidates}.find(each => each.textContent.includes({json.dumps(holding)})).click()")

    def press(self, *keys):
        for key in keys:
            typed = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            code = {"Enter": 13, "Tab": 9, "Escape": 27}.get(key, 0)
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=typed, windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def save_picture(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
