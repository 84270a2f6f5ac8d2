import csv
import re
import shutil
from functools import cache

import numpy as np
import pytest
import torch

import phraselens as pl
from core.encoders.encoder import Encoder
from core.evaluation.signs.records import SignEvidence
from core.evaluation.signs.trials import truth
from core.histories.options import ReadOptions
from core.registry.evidence import read_evidence
from core.signs.concepts import CONCEPTS, STATUSES
from core.signs.find import load_reader
from core.signs.head import OUTPUTS, apply_head
from core.signs.scan import scan
from core.signs.words import word_logits
from core.text.rules import SIGNS_1
from core.training.loop import Recipe
from core.training.recipes import corpus, sign_data
from core.training.signs.examples import Asker
from core.training.signs.labelled import Label, LabelledText, letters
from core.training.signs.lessons import lessons_from
from core.training.signs.misfit import misfit
from core.training.signs.network import pool
from core.training.signs.table import read_sign_table
from core.training.signs.train import REHEARSAL, train_signs
from core.training.signs.words import fit_words
from core.training.signs.written import CHECKING, TRAINING, read_written
from tests.samples import tiny_encoder, write_table
from tests.signs.toy import HEADER, STORED, THINGS, sentences

PARTS = (corpus.TRAIN, corpus.TUNING, corpus.TEST)


@cache
def trained_lines():
    hard = (item for folder in TRAINING.glob("hard-*") for item in read_written(folder))
    return [*sign_data.model_written(corpus.TRAIN), *hard]


def test_a_team_trains_and_measures_a_reader_of_its_own_concepts(cli, tmp_path):
    table = write_table(tmp_path / "train.csv", sentences(), HEADER)
    flags = ("--encoder", tiny_encoder(tmp_path / "tiny"), "--epochs", 50, "--learning-rate", 0.015)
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
    rows = [("a b", "Self harm ", " PAST"), ("a b", "body_image", ""), ("c d", "None", "")]
    table = write_table(tmp_path / "typed.csv", rows, ("Text", "Concept", "Status"))
    assert [truth(item) for item in read_sign_table(table, ReadOptions()).texts] == [
        {("self-harm", "past"), ("body-image", "present")},
        set(),
    ]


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


def test_the_written_lines_are_well_formed():
    for item in (*trained_lines(), *read_written(CHECKING)):
        assert all(x.concept in CONCEPTS and x.status in STATUSES for x in item.labels)
        assert all(item.text[x.start : x.end].strip() for x in item.labels)


def test_no_written_line_is_in_two_parts():
    texts = [{letters(item.text) for item in sign_data.model_written(part)} for part in PARTS]
    assert min(map(len, texts)) > 400
    assert sum(map(len, texts)) == len(set().union(*texts))


def test_word_weights_learn_the_writers_own_signs_and_are_applied_as_they_were_fitted():
    reader = load_reader(STORED)
    asker = Asker(reader.encoder.tokenizer.to_str(), SIGNS_1, ["tears", "Panic attacks"])
    items = [
        LabelledText(text, (Label(name, status, 0, len(text)),) if status else (), "")
        for text, name, status in sentences(600)
    ]
    weights = fit_words(asker, items, ["tears"])
    text = "my boss flat is crying\n\nthe boss flat is crying\n\nmy boss flat is calm"
    (post,) = scan(reader.encoder, [text], SIGNS_1)
    logits = word_logits(weights, ["tears", "sleep"], post, np.zeros((3, 2)))
    assert (logits[:, 0] > 0).tolist() == [True, False, False]
    assert np.isposinf(logits[:, 1]).all()


@pytest.mark.parametrize(
    ("label", "found", "gap"),
    [
        (None, ("suicide", "present", 0.0), 0),
        (None, ("suicide", "present", 0.9), 0.9),
        (None, ("sleep", "present", 0.9), 0.36),
        (("present", False), ("suicide", "present", 0.9), 0.1),
        (("present", False), ("suicide", "denied", 0.9), 1),
        (("present", True), ("suicide", "present", 0.5), 0),
    ],
)
def test_a_lesson_misfits_by_its_worst_mistake_and_an_urgent_one_counts_most(label, found, gap):
    labels = (Label("suicide", label[0], 0, 3, doubtful=label[1]),) if label else ()
    chances = np.zeros((2, len(CONCEPTS), len(STATUSES)))
    chances[1, [*CONCEPTS].index(found[0]), STATUSES.index(found[1])] = found[2]
    assert misfit(LabelledText("a b", labels, ""), chances) == pytest.approx(gap)


def test_the_labels_of_real_posts_hold_no_text():
    row = r"[a-z/\d-]+(\t\d+){3}\t[0-9a-f]{4}\t([a-z-]+(:[a-z]+){1,2}\??:\d+:\d+ ?)*"
    lines = [x for f in sign_data.LABELS.glob("*") for x in f.read_text("utf-8").splitlines()[1:]]
    assert len(lines) > 5000
    assert [line for line in lines if not re.fullmatch(row, line)] == []


def test_the_labels_fit_the_real_posts_and_no_post_is_in_two_parts(shared):
    groups = [{x.group for x in sign_data.model_labelled(shared / "data", p)} for p in PARTS]
    assert sum(map(len, groups)) == len(set().union(*groups)) > 1000
    assert all(groups)


@pytest.mark.parametrize("name", ["signs", "how-people-write"])
def test_no_case_is_trained_on(shared, name):
    lines = (shared / f"cases/{name}.tsv").read_text("utf-8").replace("\\n", " ").splitlines()
    cases = {letters(row["text"]) for row in csv.DictReader(lines, delimiter="\t", quoting=3)}
    assert cases
    assert not cases & {letters(item.text) for item in trained_lines()}


def test_adding_a_concept_keeps_what_the_reader_knew(tmp_path):
    base = shutil.copytree(STORED, tmp_path / "base")
    lines = [text for text, _, _ in sentences(200) if "calm" not in text]
    (base / REHEARSAL).write_text("\n".join(lines))
    reader, texts = load_reader(base), [f"my {thing} is calm" for thing in THINGS]
    table = [LabelledText(text, (Label("rest", "present", 0, len(text)),), text) for text in texts]
    recipe = Recipe(str(base / "encoder"), epochs=8, learning_rate=0.003)
    train_signs(lessons_from(table, ["tears"], reader), recipe, tmp_path / "more")
    found = load_reader(tmp_path / "more").read(["my boss flat is crying", "my boss flat is calm"])
    assert [[sign.concept for sign in signs] for signs in found] == [["tears"], ["rest"]]


def test_a_table_gives_a_suicide_signs_detail(tmp_path):
    rows = [("a b", "suicide", "present", "Plan"), ("c d", "sleep", "present", "plan")]
    table = write_table(tmp_path / "detailed.csv", rows, (*HEADER, "Detail"))
    texts = read_sign_table(table, ReadOptions()).texts
    assert [item.labels[0].detail for item in texts] == ["plan", None]
