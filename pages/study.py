"""Study a table: upload it, pick the columns, compare the groups, download the scores."""

from core.errors import InputError
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import stop_with
from pages.widgets.study.choices import choose_file, choose_job
from pages.widgets.study.results import show_results
from pages.widgets.study.work import finish

frame("Study a table", "Score every post in a table, and compare its groups or waves.")

try:
    if (file := choose_file()) and (job := choose_job(file)) and finish(job):
        show_results(job)
except InputError as error:
    stop_with(error)
