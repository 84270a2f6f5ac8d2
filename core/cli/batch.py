"""phraselens batch: explain a table of posts, or rank a cohort."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..histories.options import ReadOptions
from ..registry import catalogue
from ..registry.kinds import Role
from ..reports.shared.terminal import printable
from .options import Commands, positive
from .rank import add_ranker_flag
from .reading import add_reader_flags, naming_flags, reader_options
from .settings import add_explain_flags, add_model_flags, settings_from

if TYPE_CHECKING:
    from ..batch.inputs import People, Posts
    from ..batch.jobs import Job


def register(commands: Commands) -> None:
    """Add the command and its two jobs."""
    parser = commands.add_parser("batch", help="explain or rank a whole corpus")
    jobs = parser.add_subparsers(title="jobs", metavar="JOB", required=True)
    explain = jobs.add_parser("explain", help="one line of output a post")
    add_model_flags(explain)
    add_explain_flags(explain)
    explain.set_defaults(run=run_explain)
    rank = jobs.add_parser("rank", help="one line of output a person")
    add_ranker_flag(rank)
    rank.add_argument("--top", type=positive, metavar="N", help="posts to keep (default: all)")
    rank.set_defaults(run=run_rank)
    for job in (explain, rank):
        job.add_argument("path", type=Path, help="a file, folder or zip of posts")
        job.add_argument("--out", type=Path, required=True, help="a .jsonl or .csv file")
        job.add_argument("--overwrite", action="store_true", help="start again; do not resume")
        job.add_argument("--mask", action="store_true", help="hide names, handles and contacts")
        where = job.add_mutually_exclusive_group()
        where.add_argument("--workers", type=positive, metavar="N", help="default: one a core")
        where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
        add_reader_flags(job)


def run_explain(args: argparse.Namespace) -> None:
    """Explain every row."""
    from ..batch.inputs import Posts
    from ..batch.jobs import ExplainJob
    from ..classifiers.load import load_model

    settings, common = settings_from(args), _common(args, Role.STRESS)
    model = load_model(common["model"], contexts=args.context_set)
    job = ExplainJob(
        **common, checksum=model.checksum, context_set=model.context_set, settings=settings
    )
    options = replace(reader_options(args), date_column="")  # an ambiguous date must not stop it
    with naming_flags():
        _run(args, job, Posts(args.path, options), options)


def run_rank(args: argparse.Namespace) -> None:
    """Rank every person."""
    from ..batch.inputs import People
    from ..batch.jobs import RankJob
    from ..ranking.load import load_ranker

    common, options = _common(args, Role.RANKER), reader_options(args)
    job = RankJob(**common, checksum=load_ranker(common["model"]).folder.checksum, top=args.top)
    with naming_flags():
        _run(args, job, People(args.path, options), options)


def _common(args: argparse.Namespace, role: Role) -> dict[str, Any]:
    suffix = args.out.suffix.lower()
    if suffix not in (".jsonl", ".csv"):
        raise InputError("--out must end in .jsonl or .csv.")
    if args.out.resolve().is_relative_to(args.path.resolve()):
        raise InputError("--out must lie outside the input, or it would be read as posts.")
    return {
        "model": catalogue.find(args.model, role).key,
        "csv": suffix == ".csv",
        "mask": args.mask,
    }


def _run(args: argparse.Namespace, job: "Job", items: "Posts | People", how: ReadOptions) -> None:
    from ..batch import workers
    from ..batch.inputs import fingerprint
    from ..batch.run import run_batch

    for remark, count in items.remarks.items():
        print(printable(f"{remark} ({count:,})."), file=sys.stderr)
    pool = (
        workers.cluster(args.scheduler)
        if args.scheduler
        else workers.local(args.workers or workers.cores())
    )
    chosen = {option: value for option, value in vars(how).items() if value is not None}
    source = f"{fingerprint(args.path)} {chosen}"
    outcome = run_batch(job, items, source, args.out, pool, overwrite=args.overwrite)
    earlier = f", after {outcome.earlier:,} from an earlier run" if outcome.earlier else ""
    bad = f" Rows with an error in place of a result: {outcome.bad:,}." if outcome.bad else ""
    print(
        printable(f"Wrote {outcome.written:,} rows to {args.out}{earlier}.{bad}"), file=sys.stderr
    )
