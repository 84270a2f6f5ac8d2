"""What a visitor does, in AppTest."""

from base64 import b64decode
from pathlib import Path

APP = Path(__file__).resolve().parents[2] / "app.py"


def named(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app


def downloaded(app):
    """The name and the content of the file that was last asked for."""
    *_, click = app.session_state["download-asked"].values()
    return click.file["name"], b64decode(click.file["content"])


def paste(app, text, after="New post"):
    """Explain a text on the phrase page. ``after`` is the button that brings the box back."""
    if after in [button.label for button in app.button]:
        press(app, after)
    app.text_area[0].set_value(text)
    return press(app, "Explain")
