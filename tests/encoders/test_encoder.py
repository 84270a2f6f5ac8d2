import numpy as np

from core.encoders.encoder import Encoder
from tests.samples import labelled_rows, tiny_encoder

TEXTS = [" ".join(text.split()[: 1 + n % 9]) for n, (text, *_) in enumerate(labelled_rows(60))]


def vectors(encoder):
    windows = sorted(encoder.encode(TEXTS), key=lambda window: window.text)
    assert [window.text for window in windows] == list(range(len(TEXTS)))
    return np.concatenate([window.output for window in windows])


def test_the_number_of_threads_changes_no_vector(tmp_path, monkeypatch):
    tiny_encoder(tmp_path)
    found = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        found.append(vectors(Encoder(tmp_path)))
    assert np.array_equal(*found)
