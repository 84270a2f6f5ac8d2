"""Reading HTML as a browser would."""

from html.parser import HTMLParser


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(str(html))
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def text_of(html):
    return Parsed(html).text
