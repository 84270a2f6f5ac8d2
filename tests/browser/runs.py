"""Whether a page is waiting for its script, read from what it and the server send each other."""

from weakref import WeakKeyDictionary

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_RUNS = WeakKeyDictionary()


class _Run:
    def __init__(self, socket):
        self.socket, self.asked, self.running = socket, {"page"}, None
        self.session, self.requests = None, 0
        """How many runs the browser has asked for, other than by a timer."""
        socket.on("framesent", self.sent)
        socket.on("framereceived", self.received)

    @property
    def done(self):
        return not (self.asked or self.running)

    def sent(self, frame):
        message = BackMsg.FromString(frame)
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            self.asked.add("fragment" if message.rerun_script.fragment_id else "page")
            self.requests += 1

    def received(self, frame):
        """A run of a fragment answers no request for the page. A run of the page answers both."""
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
            self.running = "fragment" if message.metadata.run.fragment_ids else "page"
            self.asked -= {"fragment", self.running}
        elif message.HasField("script_finished"):
            if self.running == "page":  # the server ignores a request for a fragment that has gone
                self.asked.discard("fragment")
            if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self.running = None


def watch(page):
    page.on("websocket", lambda socket: _RUNS.update({page: _Run(socket)}))
    page.on("domcontentloaded", lambda _: _RUNS.pop(page, None))


def wait_for_run(page):
    if page not in _RUNS:
        page.wait_for_event("websocket")
    run = _RUNS[page]
    if not run.done:
        run.socket.wait_for_event("framereceived", lambda _: run.done)


def session_of(page):
    return _RUNS[page].session


def runs_asked(page):
    return _RUNS[page].requests
