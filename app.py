"""The PhraseLens dashboard: navigation and nothing else."""

from pages.widgets.shared.menu import menu

menu().run()
