import gc
import threading
import weakref
from dataclasses import replace

import pytest

from core.caseload.workspace import Workspace
from core.reading import pipeline
from core.reading.queue import Queue, Task
from core.reports.review import wording
from tests.review.fake import Pipeline, person, reader


@pytest.fixture(autouse=True)
def _a_post_a_step(monkeypatch):
    monkeypatch.setattr(pipeline, "FIRST_STEP", 1)
    monkeypatch.setattr(pipeline, "STEP", 1)


def test_a_text_is_read_once_until_its_model_changes():
    models, records = Pipeline(), {}
    models.read(["Sun", "Rain", "Sun"], records)
    models.with_stress().read(["Sun", "Snow"], records)
    assert sorted(models.asked) == ["Rain", "Snow", "Sun"]
    assert replace(models, signs=reader("newer")).lacking(records, ["Sun"]) == ["Sun"]


def test_the_newest_posts_are_read_first_and_a_part_read_list_gives_no_all_clear():
    case, models = person(("03-01", "Rain"), ("05-01", "Sun"), "Snow"), Pipeline()
    space = Workspace(queue=Queue(wanted=lambda: False))
    (task,) = space.read([(case, models)])
    assert task.texts == ["Sun", "Rain", "Snow"]
    next(models.fill(case.records, task.texts))
    assert [post.waiting for post in case.reading(models).posts] == [True, False, True]
    assert wording.absence(case.reading(models)) is None
    assert case.summary().read_first is None


def test_the_queue_hands_over_a_failure_and_goes_on():
    queue, tasks = Queue(), [Task(Pipeline(), ["Tea"], None), Task(Pipeline(), ["I cut."], {})]
    queue.work_on(tasks)
    assert queue.wait(lambda: False, 10)
    assert isinstance(tasks[0].error, AttributeError)
    assert list(tasks[1].records) == ["I cut."]


def test_unwanted_work_stops_frees_whoever_waits_and_can_go_on_later():
    models = Pipeline()
    queue, task = Queue(wanted=lambda: not models.asked), Task(models, ["One", "Two"], {})
    queue.work_on([task])
    assert queue.wait(lambda: task.done, 10)
    assert list(task.records) == ["One"]
    queue.wanted = lambda: True
    queue.work_on([task])
    assert queue.wait(lambda: task.done, 10)
    assert models.asked == ["One", "Two"]


def test_a_closed_workspace_reads_nothing_more():
    space, models = Workspace(), Pipeline()
    space.close()
    space.read([(person("Tea"), models)])
    assert space.queue.wait(lambda: False, 10)
    assert not models.asked


def test_the_reading_stops_when_nobody_holds_the_queue():
    go, before = threading.Event(), set(threading.enumerate())
    queue, task = Queue(), Task(Pipeline(gate=lambda _: go.wait(10)), ["One", "Two"], {})
    queue.work_on([task])
    gone = weakref.ref(queue)
    del queue
    gc.collect()
    go.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
    assert gone() is None
    assert "Two" not in task.records
