import numpy as np
import pytest

from core.classifiers.load import load_model
from core.training import loop
from core.training.posts import finetune
from core.training.posts.examples import LabelledPost, split
from tests.samples import labelled_rows, tiny_encoder, write_table

UNSEEN = labelled_rows(30, seed=1)


@pytest.fixture
def train(cli, tmp_path):
    table = write_table(tmp_path / "posts.csv", labelled_rows(160))

    def run(out, *flags, kind="bert"):
        encoder = tiny_encoder(tmp_path / kind, kind)
        usual = ("--encoder", encoder, "--learning-rate", 0.01, "--out", tmp_path / out)
        return cli("train", "transformer", table, *usual, *flags)

    return run


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_any_encoder_learns_stress_and_both_context_sets(train, tmp_path, kind):
    rows = [("boss office", "job"), ("rent flat", "house"), ("today so", "")]
    rows = [(f"{text} {'and ' * n}", name) for text, name in rows for n in range(12)]
    more = write_table(tmp_path / "more.csv", rows, ("text", "context"))
    status, out, _ = train("mine", "--epochs", 12, "--more-contexts", "life", more, kind=kind)
    assert (status, "Held-out accuracy, stress" in out) == (0, True)
    model = load_model(tmp_path / "mine")
    texts, labels, contexts = zip(*UNSEEN, strict=True)
    scores = model.predict(texts)
    assert np.mean((scores.stress > 0.5) == labels) > 0.9
    assert np.mean(np.array(model.contexts)[scores.context.argmax(1)] == contexts) > 0.9
    assert model.using("life").contexts == ("house", "job")
    assert not list(tmp_path.glob("*.checkpoint"))


def test_a_stopped_run_resumes_and_ends_as_an_undisturbed_one(train, tmp_path, monkeypatch):
    assert train("teacher")[0] == 0
    flags = ("--teacher", tmp_path / "teacher", "--teacher-passages", 40)
    assert train("whole", *flags)[0] == 0
    loss, steps = finetune._loss, []

    def interrupted(*args):
        steps.append(len(steps))
        if len(steps) == 5:
            raise KeyboardInterrupt
        return loss(*args)

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(finetune, "_loss", interrupted)
    assert train("resumed", *flags)[0] == 130
    status, _, err = train("resumed", *flags, "--epochs", 4)
    assert (status, "other data or settings" in err) == (2, True)
    status, _, err = train("resumed", *flags)
    assert (status, " 4/" in err, " 0/" in err.split("Training", 1)[1].split("Writing")[0]) == (
        0,
        True,
        False,
    )
    checksums = [load_model(tmp_path / name).checksum for name in ("whole", "resumed", "teacher")]
    assert checksums[0] == checksums[1] != checksums[2]


def test_an_encoder_that_cannot_be_had_is_named(train):
    status, _, err = train("mine", "--encoder", "no/such-encoder")
    assert (status, "'no/such-encoder' could not be loaded" in err) == (2, True)


def test_parts_of_one_post_stay_on_one_side_of_the_split():
    kept, held_out = split([LabelledPost(f"part {i}", group=str(i // 3)) for i in range(90)])
    assert len(held_out) == 15
    assert not {post.group for post in kept} & {post.group for post in held_out}
