import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.optimize import check_grad

from core.errors import InputError
from core.histories.history import History, Post
from core.ranking.load import load_ranker
from core.ranking.networks import blend, paper
from core.ranking.pooling import pooled_logit
from core.ranking.tokens import read_posts
from core.reading.rank import rank
from core.training import checkpoint
from core.training.rankers.blend import BlendTrainer, HeadChoice, Problem
from core.training.rankers.cohort import RankerRecipe, gather
from core.training.rankers.paper import PaperNetwork, PaperTrainer
from core.training.rankers.train import inner_folds
from tests.ranking.toy import TINY, people, write


@pytest.fixture(scope="module")
def encoder():
    return load_ranker(TINY).encoder


@pytest.mark.parametrize("teach", [False, True])
def test_the_blends_gradient_is_right(encoder, teach):
    cohort, recipe = gather([people(6)], people(2, seed=3)), RankerRecipe(background_weight=0.3)
    problem = Problem(BlendTrainer(encoder, cohort, recipe), cohort.people)
    problem.dense = problem.dense.astype(np.float64)
    choice, point = HeadChoice(0.3, teach), np.random.default_rng(0).normal(size=problem.size)
    loss, gradient = (lambda x, part=part: problem.loss(x, choice)[part] for part in (0, 1))
    assert check_grad(loss, gradient, point) < 1e-4 * np.linalg.norm(gradient(point))


def test_the_blend_finds_the_post_from_peoples_labels_alone_and_runs_as_trained(encoder):
    cohort = gather([people(40, post_labels=False)])
    trainer = BlendTrainer(encoder, cohort, RankerRecipe())
    weights = trainer.fit(inner_folds(cohort, cohort.people, RankerRecipe()))
    outputs = trainer.outputs(weights)
    for index, post in read_posts(encoder, cohort.texts[:12]):
        assert blend(weights, post)[0] == pytest.approx(outputs[index], abs=1e-3)
    for number in range(1, 40, 2):
        assert outputs[cohort.members[number], 0].argmax() == number % 6


@pytest.mark.parametrize("pooling", ["attention", "mean"])
def test_the_papers_network_is_as_published_and_numpy_runs_it(encoder, pooling):
    torch.manual_seed(0)
    network = PaperNetwork(encoder.width, pooling).eval()
    for top in network.attention.weight, network.head.weight, network.centre:
        torch.nn.init.normal_(top, std=0.05)
    weights = network.export()
    shapes = [weights[name].shape for name in ("unigram", "bigram.second", "layers")]
    assert shapes == [(16, 300), (16, 50), (700, 2)]
    posts = [post for _, post in read_posts(encoder, ["tea", "storm and gale", "cat book " * 30])]
    outputs, shares = zip(*(paper(weights, post) for post in posts), strict=True)
    attention, logits = np.array(outputs, float).T
    tokens = torch.from_numpy(np.concatenate([post.vectors for post in posts]))
    classes = network(tokens, torch.tensor([len(post.vectors) for post in posts]))
    ours = weights["bias"][0] + pooled_logit(attention, logits)
    assert ours == pytest.approx(classes.diff().item(), abs=1e-5)
    totals = [share.sum() + weights["offset"][1] for share in shares]
    assert totals == pytest.approx(logits, abs=1e-5)
    assert attention.any() == (pooling == "attention")


def test_a_stopped_run_resumes_to_the_same_weights(encoder, tmp_path, monkeypatch):
    cohort, recipe = gather([people(8)]), RankerRecipe("paper", epochs=3)
    whole = PaperTrainer(encoder, cohort, recipe).fit(cohort.parts)
    trainer, save, epochs = (
        PaperTrainer(encoder, cohort, recipe, saved=tmp_path / "saved"),
        checkpoint.save,
        [],
    )

    def save_then_stop(path, job, epoch, *rest):
        save(path, job, epoch, *rest)
        epochs.append(epoch)
        if epoch == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "save", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(cohort.parts)
    assert np.array_equal(trainer.fit(cohort.parts)["layers"], whole["layers"])
    assert epochs == [1, 2, 3]


def test_the_command_trains_a_folder_that_stands_alone(cli, tmp_path):
    first, second = (write(people(8, seed), tmp_path / f"part{seed}") for seed in (0, 1))
    out = tmp_path / "mine"
    status, _, err = cli("train", "ranker", first, second, "--out", out, "--meaning", "Storms.")
    assert status == 0, err
    assert (out / "encoder/model.safetensors").is_file()
    calm, stormy = (rank(history, out) for history in people(2, seed=9))
    assert calm.score < 0.5 < stormy.score
    assert (stormy.posts[0].index, stormy.meaning) == (1, "Storms.")
    assert cli("train", "ranker", first, "--out", out)[0] == 2


def test_any_hugging_face_encoder_and_mean_pooling(cli, tmp_path):
    from transformers import AutoTokenizer, DistilBertConfig, DistilBertModel

    source, out = tmp_path / "other", tmp_path / "mine"
    sizes = {"dim": 8, "hidden_dim": 8, "n_heads": 1, "n_layers": 1, "vocab_size": 32}
    DistilBertModel(DistilBertConfig(**sizes)).save_pretrained(source)
    AutoTokenizer.from_pretrained(TINY / "encoder").save_pretrained(source)
    data = write(people(6), tmp_path / "data")
    flags = ["--encoder", source, "--network", "paper", "--pooling", "mean", "--epochs", 1]
    status, _, err = cli("train", "ranker", data, "--out", out, *flags)
    assert status == 0, err
    ranking = rank(people(1)[0], out)
    assert [post.weight for post in ranking.posts] == pytest.approx([1 / 6] * 6)
    assert (ranking.settings.engine, ranking.settings.encoder) == ("torch", "other")
    assert str(tmp_path) not in json.dumps(dict(load_ranker(out).folder.settings))
    assert not list(tmp_path.glob("*.checkpoint"))


def test_a_persons_label_on_every_row_is_no_post_label():
    def person(label):
        return History(
            label, (Post(f"{label} a", label=label), Post("b", label=label)), label=label
        )

    cohort = gather([[person("Ideation"), person("Supportive")]], positive=["ideation"])
    assert cohort.labels.tolist() == [True, False]
    assert np.isnan(cohort.post_labels).all()
    assert np.nansum(gather([people(4)]).post_labels) == 2


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["1", None, "0", "0"], "1 of 4 people have no label"),
        (["1", "1", "1", "1"], "both positives and negatives"),
        (["1", "0", "maybe", "0"], "--positive"),
        (["1", "0", "0", "0"], "at least 2 people with each label"),
    ],
)
def test_labels_that_cannot_train_are_refused(labels, message):
    def prepare():
        cohort = gather([[replace(h, label=x) for h, x in zip(people(4), labels, strict=True)]])
        inner_folds(cohort, cohort.people, RankerRecipe())

    with pytest.raises(InputError, match=message):
        prepare()


def test_one_command_trains_the_papers_system_on_erisk_files(cli, tmp_path):
    data, histories = tmp_path / "erisk", people(4)
    data.mkdir()
    for history in histories:
        writings = "".join(
            f"<WRITING><TITLE> </TITLE><DATE> {post.date:%Y-%m-%d %H:%M:%S} </DATE>"
            f"<INFO> reddit post </INFO><TEXT> {post.text} </TEXT></WRITING>"
            for post in history.posts
        )
        xml = f"<INDIVIDUAL><ID>{history.person}</ID>{writings}</INDIVIDUAL>"
        (data / f"{history.person}.xml").write_text(xml)
    truth = "".join(f"{history.person}\t{history.label}\n" for history in histories)
    (data / "risk_golden_truth.txt").write_text(truth)
    status, _, err = cli("train", "ranker", data, "--network", "paper", "--out", tmp_path / "mine")
    assert status == 0, err
    calm, stormy = (rank(history, tmp_path / "mine") for history in histories[:2])
    assert stormy.settings.network == "paper"
    assert stormy.score > calm.score


def test_the_papers_attention_finds_the_post_and_not_the_shortest(encoder):
    def padded(history):
        return replace(history, posts=(*history.posts, Post("tea"), Post("cat lamp")))

    cohort = gather([[padded(history) for history in people(24, post_labels=False)]])
    trainer = PaperTrainer(encoder, cohort, RankerRecipe("paper", epochs=10))
    attention = trainer.outputs(trainer.fit(cohort.parts))[:, 0]
    assert all(attention[cohort.members[n]].argmax() == n % 6 for n in range(1, 24, 2))
