import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from core.classifiers.load import load_model
from core.classifiers.transformer import TransformerClassifier
from core.registry.folders import open_folder
from tests.samples import labelled_rows, tiny_encoder, write_table

TEXTS = ["rent scared today", "boss office"]


@pytest.fixture
def train(cli, tmp_path):
    table = write_table(tmp_path / "posts.csv", labelled_rows(24))
    usual = ("--epochs", 1, "--out", tmp_path / "mine")
    return lambda encoder: cli("train", "transformer", table, "--encoder", encoder, *usual)


@pytest.mark.parametrize("kind", ["distilbert", "albert", "electra", "mpnet", "xlm"])
def test_a_bert_like_encoder_that_trains_also_loads(train, tmp_path, kind):
    assert train(tiny_encoder(tmp_path / kind, kind))[0] == 0
    one, other = load_model(tmp_path / "mine").predict(TEXTS).stress
    assert 0 < abs(one - other) < 1


def test_weights_under_berts_first_names_load_and_agree_with_pytorch(train, tmp_path):
    file = tiny_encoder(tmp_path / "old") / "model.safetensors"
    renamed = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value
        for name, value in load_file(file).items()
    }
    save_file(renamed, file, {"format": "pt"})
    assert train(file.parent)[0] == 0
    folder = open_folder(tmp_path / "mine", ["transformer"])
    ours, theirs = (TransformerClassifier("m", folder, on) for on in ("onnx-float32", "torch"))
    np.testing.assert_allclose(ours.predict(TEXTS).stress, theirs.predict(TEXTS).stress, atol=1e-4)


def test_a_tokenizer_with_no_padding_token_trains_and_loads(train, tmp_path):
    config = tiny_encoder(tmp_path / "encoder") / "tokenizer_config.json"
    config.write_text(config.read_text().replace('"pad_token"', '"sep_token"'))
    assert train(config.parent)[0] == 0
    one, other = load_model(tmp_path / "mine").predict(TEXTS).stress
    assert 0 < abs(one - other) < 1


@pytest.mark.parametrize("kind", ["t5", "gpt2"])
def test_what_cannot_work_is_refused_before_training(train, tmp_path, kind):
    status, _, err = train(tiny_encoder(tmp_path / "encoder", kind))
    assert (status, "cannot serve as an encoder" in err, "Training" in err) == (2, True, False)
    assert not list(tmp_path.glob("mine*"))
