"""What every model needs to know of a text: its words, sentences, spelling and language."""
