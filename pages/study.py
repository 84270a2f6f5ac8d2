"""Study a table: upload it, pick the columns, compare the groups, download the scores."""

from pages.widgets.shared.frame import frame
from pages.widgets.study.choices import choose_analysis, choose_file
from pages.widgets.study.results import show_results
from pages.widgets.study.work import finish

frame("Study a table", "Score every post in a table, and compare its groups or waves.")

if file := choose_file():
    wanted, by = choose_analysis(file)
    if finished := finish(wanted):
        show_results(finished, by)
