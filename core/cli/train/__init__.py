"""phraselens train: fit a model on your own data. One file a kind of model."""

from ..options import Commands
from . import posts, ranker, signs


def register(commands: Commands) -> None:
    """Add the command, with a subcommand for each kind of model."""
    parser = commands.add_parser("train", help="train a model on your own data")
    kinds = parser.add_subparsers(title="models", metavar="KIND", dest="kind", required=True)
    for module in (posts, ranker, signs):
        module.register(kinds)
