import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.utils import parameters_to_vector, vector_to_parameters

import phraselens as pl
from core.encoders.encoder import Encoder
from core.evaluation.signs import trials
from core.evaluation.signs.checks import check_reader
from core.evaluation.signs.records import SignEvidence
from core.histories.options import ReadOptions
from core.registry.evidence import read_evidence
from core.registry.folders import SHIPPED
from core.signs.concepts import CONCEPTS, STATUSES
from core.signs.find import load_reader
from core.signs.head import OUTPUTS, apply_head
from core.signs.scan import scan
from core.text.rules import SIGNS_1
from core.training.recipes import sign_data, signs
from core.training.signs import written
from core.training.signs.labelled import letters
from core.training.signs.network import SignNetwork, pool
from core.training.signs.table import read_sign_table
from core.training.signs.train import RECIPE
from tests.samples import tiny_encoder, write_table
from tests.signs.toy import HEADER, STORED, sentences

PARTS = (sign_data.TRAIN, sign_data.TUNING, sign_data.TEST)


def test_a_team_trains_and_measures_a_reader_of_its_own_concepts(cli, tmp_path):
    table = write_table(tmp_path / "train.csv", sentences(), HEADER)
    flags = ("--encoder", tiny_encoder(tmp_path / "tiny"), "--epochs", 25, "--learning-rate", 0.01)
    out = tmp_path / "ours"
    assert cli("train", "signs", table, "--out", out, "--read-first", "Tears", *flags)[0] == 0
    (sign,) = pl.find_signs("my boss office is crying", model=out)
    assert (sign.concept, sign.status, sign.read_first) == ("tears", "present", True)

    unseen = write_table(tmp_path / "test.csv", sentences(80, seed=1), HEADER)
    words = write_table(tmp_path / "words.csv", [("tears", "crying")], ("construct", "term"))
    assert cli("evaluate", "signs", unseen, "--model", out, "--lexicon", words, "--store")[0] == 0
    figures = {figure.name: figure for figure in read_evidence(out, SignEvidence).figures}
    assert figures["right"].reader.value > 0.9
    assert figures["urgent"].lexicon.value == 1
    assert figures["look-alikes"].reader.value < 0.1 < figures["look-alikes"].lexicon.value


@pytest.mark.parametrize(
    ("rows", "header", "cause"),
    [
        ([("a b", "tears", "soon")], HEADER, "not one of present, past"),
        ([("a b", "tears")], HEADER[:2], "--status-column"),
        ([("a b", "present")], HEADER[::2], "--concept-column"),
        ([("a b", "none", "")], HEADER, "No sentence has a concept"),
        ([("a b", "tears", "past")], HEADER, "Add some whose concept is none"),
    ],
)
def test_a_table_that_cannot_teach_is_refused_at_once(cli, tmp_path, rows, header, cause):
    table = write_table(tmp_path / "bad.csv", rows, header)
    status, _, err = cli("train", "signs", table, "--out", tmp_path / "out")
    assert (status, cause in err, (tmp_path / "out").exists()) == (2, True, False)


def test_labels_are_read_as_people_type_them(tmp_path):
    rows = [("a b", "Self harm ", " PAST"), ("a b", "body_image", ""), ("c d", "N/A", "")]
    table = write_table(tmp_path / "typed.csv", rows, ("Text", "Concept", "Status"))
    assert [trials.truth(item) for item in read_sign_table(table, ReadOptions()).texts] == [
        {("self-harm", "past"), ("body-image", "present")},
        set(),
    ]


@pytest.mark.parametrize("share", [0, 0.25, 1])
def test_a_round_keeps_its_share_of_the_starting_weights(tmp_path, share):
    network = SignNetwork(replace(RECIPE, encoder=str(tiny_encoder(tmp_path / "tiny"))), 2)
    before = parameters_to_vector(network.parameters()).detach()
    with network.keeping(share):
        vector_to_parameters(before + 1, network.parameters())
    moved = parameters_to_vector(network.parameters()).detach() - before
    np.testing.assert_allclose(moved, 1 - share, atol=1e-5)


def test_reading_pools_as_training_does():
    reader = load_reader(STORED)
    (post,) = scan(
        Encoder(STORED / "encoder"), ["my boss is panic\n\nthe rent flat is calm"], SIGNS_1
    )
    outputs = post.vectors @ reader.weights["weight"] + reader.weights["bias"]
    outputs = torch.tensor(outputs).unflatten(1, (-1, OUTPUTS)).transpose(0, 1)
    logits = apply_head(reader.weights, post)
    for number in (0, 1):
        taught = pool(outputs, torch.tensor(post.token_sentences == number)).numpy()
        np.testing.assert_allclose(logits.stated[number], taught[:, 0], atol=1e-4)
        np.testing.assert_allclose(logits.statuses[number], taught[:, 1:], atol=1e-4)


def test_the_written_lines_are_well_formed_and_no_text_is_in_two_parts():
    parts = [sign_data.model_written(part) for part in PARTS]
    for item in (item for part in parts for item in part):
        assert all(x.concept in CONCEPTS and x.status in STATUSES for x in item.labels)
        assert all(item.text[x.start : x.end].strip() for x in item.labels)
    texts = [{letters(item.text) for item in part} for part in parts]
    assert min(map(len, texts)) > 400
    assert sum(map(len, texts)) == len(set().union(*texts))


def test_every_file_of_sentences_or_labels_joins_in_one_round():
    starts = [name for each in signs.ROUNDS for name in each.files]
    for file in (*written.TRAINING.iterdir(), *sign_data.LABELS.iterdir()):
        assert sum(map(file.name.startswith, starts)) == (file.stem != sign_data.TEST), file.name


def test_the_labels_of_real_posts_hold_no_text():
    row = r"[a-z-]+(\t\d+){3}\t[0-9a-f]{4}\t([a-z-]+:[a-z]+:\d+:\d+ ?)*"
    lines = [x for f in sign_data.LABELS.glob("*") for x in f.read_text("utf-8").splitlines()[1:]]
    assert len(lines) > 5000
    assert [line for line in lines if not re.fullmatch(row, line)] == []


def test_the_labels_fit_the_real_posts_and_no_post_is_in_two_parts(shared):
    groups = [{x.group for x in sign_data.model_labelled(shared / "data", p)} for p in PARTS]
    assert sum(map(len, groups)) == len(set().union(*groups)) > 1000
    assert all(groups)


def test_no_failing_case_is_trained_on(shared):
    cases = (shared / "cases/signs.tsv").read_text("utf-8").splitlines()[1:]
    trained = {letters(item.text) for item in sign_data.model_written(sign_data.TRAIN)}
    assert cases
    assert not trained & {letters(line.split("\t")[2]) for line in cases}


def test_the_shipped_reader_still_gives_the_figures_in_its_evidence():
    stored, reader = read_evidence(SHIPPED / "signs", SignEvidence), load_reader()
    items = sign_data.model_written(sign_data.TEST)
    found = reader.read([item.text for item in items])
    answers = {
        item.text: frozenset((sign.concept, sign.status) for sign in each)
        for item, each in zip(items, found, strict=True)
    }
    asked = trials.labelled_trials(items, trials.urgent_among(reader.read_first))
    for trial, figure in list(zip(asked, stored.figures, strict=True))[:3]:
        share = np.mean([case.judge(answers[case.texts[0]]) for case in trial.cases])
        assert (trial.name, share) == (figure.name, pytest.approx(figure.reader.value, abs=0.02))
    now = [check.passed for check in check_reader(reader)]
    assert now == pytest.approx([check.passed for check in stored.checks], abs=1)


def test_the_docs_quote_the_evidence():
    page = (SHIPPED.parent / "docs/signs.md").read_text("utf-8")
    for name in ("signs", "signs-real"):
        for figure in read_evidence(SHIPPED / "signs", SignEvidence, name).figures:
            assert f"| {figure.count:,} | {figure.reader} |" in page
