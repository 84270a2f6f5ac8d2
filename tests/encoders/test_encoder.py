import numpy as np
from safetensors.numpy import load_file, save_file

from core.encoders import retired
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


def test_a_retired_encoder_gives_the_very_same_vectors_over_its_successor(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", retired.file_of("abc", tmp_path)
    tiny_encoder(old)
    weights = load_file(old / "model.safetensors")
    tiny_encoder(new)
    trained = {name: value + 0.1 for name, value in weights.items() if "layer.1" in name}
    save_file(weights | trained, new / "model.safetensors")

    retired.retire(old, new, file)
    overlay = retired.restored(file)
    assert overlay.keys() == trained.keys()
    assert np.array_equal(vectors(Encoder(new, overlay=overlay)), vectors(Encoder(old)))
    assert not np.allclose(vectors(Encoder(new)), vectors(Encoder(old)), atol=0.01)
