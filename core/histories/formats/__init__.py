"""One reader a format. ``dispatch`` picks among them."""
