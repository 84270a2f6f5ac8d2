import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from core.classifiers.load import load_model, load_pair
from core.encoders.encoder import Encoder
from core.errors import InputError
from core.reading.post import explain
from core.registry.folders import write_folder
from tests.samples import CALM, RENT, labelled_rows, tiny_encoder

TEXTS = [row[0] for row in labelled_rows(6)] + ["so scared"]


def test_the_default_model_tells_stress_from_calm_and_has_two_context_sets():
    model = load_model()
    stressed, calm = model.predict([RENT, CALM]).stress
    assert calm < 0.5 < stressed
    assert (model.name, model.contexts) == (
        "transformer",
        ("anxiety", "assistance", "relationships"),
    )
    life = load_model(contexts="stressors")
    about = ["My boss keeps adding deadlines.", "I cannot pay my bills.", "I have three exams."]
    answers = [life.contexts[i] for i in life.predict(about).context.argmax(1)]
    assert answers == ["work", "money", "school"]
    assert model.context_set == "subreddits"


def test_a_score_does_not_depend_on_the_batch():
    texts = [f"I am so {word} about it" for word in ("scared", "happy", "angry", "calm")] + [RENT]
    together = load_model().predict(texts).stress
    alone = [load_model().predict([text]).stress[0] for text in texts]
    np.testing.assert_allclose(together, alone, atol=1e-6)


def test_the_end_of_a_text_longer_than_the_window_is_read():
    opening = f"{CALM} " * 17
    calm, stressed = load_model().predict([opening + CALM * 8, opening + RENT * 5]).stress
    assert stressed > calm + 0.05


def test_the_onnx_graph_computes_what_pytorch_does(tmp_path):
    folder = tiny_encoder(tmp_path)
    reference, exact, int8 = (
        np.concatenate([window.output for window in Encoder(folder, engine).encode(TEXTS)])
        for engine in ("torch", "onnx-float32", "onnx-int8")
    )
    np.testing.assert_allclose(exact, reference, atol=1e-4)
    np.testing.assert_allclose(int8, reference, atol=0.15)


def test_two_sequence_classifiers_make_a_model(tmp_path):
    stress = tiny_encoder(tmp_path / "stress", labels=["stressed", "calm"])
    context = tiny_encoder(tmp_path / "context", "roberta", labels=["home", "study", "work"])

    def theirs(folder):
        tokens = AutoTokenizer.from_pretrained(folder)(TEXTS, padding=True, return_tensors="pt")
        with torch.no_grad():
            model = AutoModelForSequenceClassification.from_pretrained(folder)
            return model(**tokens).logits.softmax(1).numpy()

    for model in (load_pair(stress, context), load_model(tmp_path)):
        assert model.contexts == ("home", "study", "work")
        np.testing.assert_allclose(model.predict(TEXTS).stress, theirs(stress)[:, 0], atol=1e-5)
        np.testing.assert_allclose(model.predict(TEXTS).context, theirs(context), atol=1e-5)
    assert explain(" ".join(TEXTS[:3]), model).dependent


def test_a_pair_is_refused_where_it_would_have_to_guess(tmp_path):
    unclear = tiny_encoder(tmp_path / "unclear", labels=["up", "down"])
    with pytest.raises(InputError, match="which of the labels up, down"):
        load_pair(unclear, unclear)
    down = load_pair(unclear, unclear, stress_label="down").predict(TEXTS)
    np.testing.assert_allclose(down.stress, down.context[:, 1])
    with pytest.raises(InputError, match="no trained classification head"):
        load_pair(tiny_encoder(tmp_path / "bare"), unclear)


def test_styled_letters_give_the_same_score_and_phrases_and_stay_as_written():
    styled = "".join(chr(ord(c) - ord("a") + ord("𝗮")) if c.islower() else c for c in RENT)
    plain, result = explain(RENT), explain(styled)
    assert (result.stress, result.notes) == (plain.stress, ())
    assert [p.text for p in result.dependent.phrases] == [
        styled[p.start : p.end] for p in plain.dependent.phrases
    ]


def test_swapping_he_and_she_moves_no_score():
    his = "He's taken his keys and left. I miss him, and I think he only cares for himself."
    hers = "She's taken her keys and left. I miss her, and I think she only cares for herself."
    scores = load_model().predict([his, hers])
    assert scores.stress[0] == pytest.approx(scores.stress[1], abs=1e-6)
    assert load_model().spell("Shed the other hero's history") == "Shed the other hero's history"


def test_areas_of_life_are_sure_of_a_cause_and_unsure_of_a_feeling():
    life = load_model(contexts="stressors")
    causes = {
        "My aunt died on Monday": "loss",
        "He punches me and threatens to do worse": "abuse",
        "Nobody ever invites me anywhere": "loneliness",
    }
    named = life.predict(causes).context
    assert [life.contexts[i] for i in named.argmax(1)] == list(causes.values())
    feelings = life.predict(
        ["I am so scared", "I don't know what to do anymore", "I feel hopeless"]
    ).context
    assert feelings.max() < 0.5 < named.max(1).min()


def test_a_calm_short_post_is_not_stressed_and_a_distressed_one_is():
    calm = ["Just got in, putting the kettle on.", "I finally finished my essay and went to bed."]
    distressed = ["I can't stop shaking and I feel sick with fear.", "i am so sick of this life"]
    assert load_model().predict(calm).stress.max() < 0.5
    assert load_model().predict(distressed).stress.min() > 0.5


def test_a_copy_of_the_last_releases_transformer_is_refused(tmp_path):
    settings = {"context_sets": [["stressors", ["work"]]]}
    with write_folder(tmp_path / "copy", "transformer", settings, "") as folder:
        save_file({"stressors.tokens": np.zeros((1, 3))}, folder / "heads.safetensors")
    with pytest.raises(InputError, match=r"PhraseLens 0\.1\.0"):
        load_model(tmp_path / "copy")
