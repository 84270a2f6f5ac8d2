"""Study a table: upload it, pick the columns, compare the groups, download the scores."""

from core.errors import InputError
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import stop_with
from pages.widgets.study.choices import choose_analysis, choose_file
from pages.widgets.study.results import show_results
from pages.widgets.study.work import finish

frame("Study a table", "Score every post in a table, and compare its groups or waves.")

try:
    if file := choose_file():
        wanted, by = choose_analysis(file)
        if finished := finish(wanted):
            show_results(finished, by)
except InputError as error:
    stop_with(error)
