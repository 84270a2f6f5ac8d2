"""phraselens evaluate: measure a model on labelled data. One file a kind of model."""

from ..options import Commands
from . import compare, phrases, ranking, signs


def register(commands: Commands) -> None:
    """Add the command, with a subcommand for each experiment."""
    parser = commands.add_parser("evaluate", help="measure a model, or its explanations")
    kinds = parser.add_subparsers(title="experiments", metavar="WHAT", required=True)
    for module in (phrases, compare, ranking, signs):
        module.register(kinds)
