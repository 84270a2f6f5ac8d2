import numpy as np
from safetensors.numpy import load_file, save_file

from core.encoders.bert_graph import quantised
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


def test_a_texts_vectors_do_not_depend_on_its_batch(tmp_path):
    encoder = Encoder(tiny_encoder(tmp_path))
    alone = [window.output for text in TEXTS for window in encoder.encode([text])]
    assert np.array_equal(vectors(encoder), np.concatenate(alone))


def test_two_neighbouring_products_fit_in_sixteen_bits():
    weight = np.random.default_rng(0).uniform(-1, 1, (50, 64)).astype(np.float32)
    rounded, steps = quantised(weight)
    assert np.abs(255 * rounded.astype(int).reshape(50, 32, 2).sum(-1)).max() < 2**15
    assert (np.abs(rounded * steps[:, None] - weight) <= 0.501 * steps[:, None]).all()


def test_weights_at_their_peak_do_not_overflow_on_this_processor(tmp_path):
    file = tiny_encoder(tmp_path) / "model.safetensors"
    weights = load_file(file)
    for name in weights:
        if name.endswith("dense.weight"):
            weights[name] = np.sign(weights[name]) * np.abs(weights[name]).mean()
    save_file(weights, file)
    exact, int8 = (vectors(Encoder(tmp_path, engine)) for engine in ("onnx-float32", "onnx-int8"))
    np.testing.assert_allclose(int8, exact, atol=0.15)
