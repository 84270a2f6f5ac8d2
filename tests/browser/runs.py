"""Whether a page is waiting for its script, read from what it and the server send each other."""

from weakref import WeakKeyDictionary

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_RUNS = WeakKeyDictionary()


class _Run:
    def __init__(self, socket):
        self.socket, self.state = socket, "asked"
        socket.on("framesent", self.sent)
        socket.on("framereceived", self.received)

    def sent(self, frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            self.state = "asked"

    def received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.state = "running"
        elif message.HasField("script_finished") and self.state == "running":
            early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.state = "asked" if early else "done"


def watch(page):
    page.on("websocket", lambda socket: _RUNS.update({page: _Run(socket)}))
    page.on("domcontentloaded", lambda _: _RUNS.pop(page, None))


def wait_for_run(page):
    if page not in _RUNS:
        page.wait_for_event("websocket")
    run = _RUNS[page]
    if run.state != "done":
        run.socket.wait_for_event("framereceived", lambda _: run.state == "done")
