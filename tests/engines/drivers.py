"""Drives the browsers that Playwright cannot, each by the protocol that it speaks.

Every driver has `open`, `evaluate`, `mouse`, `press`, `screenshot`, `script_errors` and
`forget_errors`. `mouse` takes points to move to, `DOWN` and `UP`.
"""

import base64
import itertools
import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

from tests.engines.programs import old_chromium, required
from tests.running_server import PATIENCE_SECONDS, free_port

DOWN, UP = "pointerDown", "pointerUp"
CONTROL = "\ue009"  # As WebDriver spells it.

FIREFOX_PREFERENCES = {
    "browser.shell.checkDefaultBrowser": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    # It starts sooner with no welcome pages and no spare processes.
    "browser.aboutwelcome.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
}

# Painting on an emulated graphics card is slow, and so is searching for video codecs.
WEBKIT_SETTINGS = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "GST_PLUGIN_SYSTEM_PATH_1_0": ""}

NOTE_ERRORS = """
const errors = (window.scriptErrors = []);
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


def _is_error(entry):
    """htmx logs these two whenever a newer request takes an older one's place."""
    is_replaced = entry["text"].startswith(("htmx:sendAbort", "htmx:afterRequest"))
    return entry["level"] == "error" and not is_replaced


class DriverError(Exception):
    pass


def wait_for(read):
    """Polls until `read` gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if found := read():
                return found
        time.sleep(0.05)
    raise DriverError("The browser took too long")


@contextmanager
def running(command, folder, **environment):
    """Runs a program with `folder` for its home. Yields a function that reads what it printed."""
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"} | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def printed():
        text = log.read_text(encoding="utf-8", errors="replace")
        if process.poll() is not None:
            raise DriverError(f"{command[0]} ended:\n{text}")
        return text

    try:
        yield printed
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)


class Socket:
    """Numbered calls and unasked events, as both DevTools and WebDriver BiDi send them."""

    def __init__(self, connection):
        self._connection = connection
        self._ids = itertools.count(1)
        self._events = []
        self.envelope = {}

    def call(self, method, **params):
        number = next(self._ids)
        request = {"id": number, "method": method, "params": params}
        self._connection.send(json.dumps(request | self.envelope))
        while (message := json.loads(self._connection.recv(PATIENCE_SECONDS))).get("id") != number:
            self._events.append(message)
        if "error" in message:
            raise DriverError(message)
        return message["result"]

    def events(self, method):
        with suppress(TimeoutError):
            while True:
                self._events.append(json.loads(self._connection.recv(0)))
        return [event["params"] for event in self._events if event.get("method") == method]

    def forget_events(self):
        self._events.clear()


@contextmanager
def socket_to(url):
    with connect(url, proxy=None, max_size=None, ping_interval=None, close_timeout=1) as connection:
        yield Socket(connection)


class Chromium:
    """By the DevTools protocol."""

    def __init__(self, socket, size):
        self.call, self._events = socket.call, socket.events
        self.forget_errors = socket.forget_events
        target = self.call("Target.createTarget", url="about:blank", **size)
        socket.envelope = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Log.enable")
        self.call("Page.enable")
        self._pointer = {"x": 0, "y": 0, "button": "none", "buttons": 0}

    def open(self, url):
        loads = len(self._events("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        wait_for(lambda: len(self._events("Page.loadEventFired")) > loads)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise DriverError(answer["result"])
        return answer["result"].get("value")

    def mouse(self, *steps):
        for step in steps:
            if step == DOWN:
                self._pointer |= {"button": "left", "buttons": 1}
                self._send_mouse("mousePressed", clickCount=1)
            elif step == UP:
                self._send_mouse("mouseReleased", clickCount=1, buttons=0)
                self._pointer |= {"button": "none", "buttons": 0}
            else:
                self._pointer |= {"x": step[0], "y": step[1]}
                self._send_mouse("mouseMoved")

    def press(self, key, *, control=False):
        held = {"modifiers": 2} if control else {"text": key}
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **held)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def script_errors(self):
        thrown = [event["exceptionDetails"] for event in self._events("Runtime.exceptionThrown")]
        logged = [event["entry"] for event in self._events("Log.entryAdded")]
        return [
            *(f"{e.get('url')}: {e.get('exception', {}).get('description', e)}" for e in thrown),
            *(e["text"] for e in logged if e["level"] == "error" and e["source"] != "network"),
        ]

    def _send_mouse(self, kind, **fields):
        self.call("Input.dispatchMouseEvent", type=kind, **self._pointer | fields)


class WebDriverInput:
    """Classic WebDriver and BiDi describe input alike."""

    def mouse(self, *steps):
        actions = [
            {"type": step, "button": 0}
            if step in (DOWN, UP)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 0}
            for step in steps
        ]
        self.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def press(self, key, *, control=False):
        keys = [CONTROL, key] if control else [key]
        actions = [{"type": "keyDown", "value": key} for key in keys]
        actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})


class Firefox(WebDriverInput):
    """By WebDriver BiDi, which needs no geckodriver."""

    def __init__(self, socket, size):
        self.call, self._events = socket.call, socket.events
        self.forget_errors = socket.forget_events
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("browsingContext.setViewport", viewport=size, **self._tab)

    def open(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        as_json = f"JSON.stringify(({expression}) ?? null)"
        answer = self.call(
            "script.evaluate", expression=as_json, target=self._tab, awaitPromise=False
        )
        if "exceptionDetails" in answer:
            raise DriverError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self.call("input.performActions", actions=[source], **self._tab)

    def screenshot(self):
        return base64.b64decode(self.call("browsingContext.captureScreenshot", **self._tab)["data"])

    def script_errors(self):
        return [e["text"] for e in self._events("log.entryAdded") if _is_error(e)]


class WebKit(WebDriverInput):
    """By classic WebDriver. That has no log, so errors are heard only once a page has loaded."""

    def __init__(self, port, size):
        self._port, self._root, self._errors = port, "", []
        wait_for(lambda: self.call("GET", "/status"))
        session = self.call("POST", "/session", capabilities={"alwaysMatch": {}})
        self._root = f"/session/{session['sessionId']}"
        self.call("POST", "/window/rect", **size)

    def call(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, self._root + path, json.dumps(body) if body else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def open(self, url):
        self.script_errors()
        self.call("POST", "/url", url=url)
        self.call("POST", "/execute/sync", script=NOTE_ERRORS, args=[])

    def evaluate(self, expression):
        return self.call("POST", "/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source):
        self.call("POST", "/actions", actions=[source])

    def screenshot(self):
        return base64.b64decode(self.call("GET", "/screenshot"))

    def script_errors(self):
        self._errors += self.evaluate("window.scriptErrors?.splice(0) ?? []")
        return self._errors

    def forget_errors(self):
        self._errors.clear()


@contextmanager
def chromium(version, folder, size):
    command = [
        required(old_chromium(version)),
        *("--headless", "--disable-gpu", "--disable-background-networking", "--no-proxy-server"),
        *("--remote-debugging-port=0", f"--user-data-dir={folder}"),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]
    with running(command, folder) as printed:
        url = wait_for(lambda: re.search(r"(ws://\S+)\n", printed()))[1]
        with socket_to(url) as socket:
            yield Chromium(socket, size)


@contextmanager
def firefox(folder, size):
    program = required("firefox-esr")
    lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port=0"]
    with running(command, folder) as printed:
        url = wait_for(lambda: re.search(r"(ws://\S+)\n", printed()))[1]
        with socket_to(f"{url}/session") as socket:
            yield Firefox(socket, size)


@contextmanager
def webkit(folder, size):
    driver, port = required("WebKitWebDriver"), free_port()
    screen = [required("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1080x24"]
    with running(screen, folder) as printed_by_screen:
        display = wait_for(lambda: re.search(r"^(\d+)\n", printed_by_screen(), re.MULTILINE))[1]
        with running([driver, f"--port={port}"], folder, DISPLAY=f":{display}", **WEBKIT_SETTINGS):
            yield WebKit(port, size)
