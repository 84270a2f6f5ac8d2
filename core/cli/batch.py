"""phraselens batch: explain a table of posts, find its signs, or rank a cohort."""

import argparse
import csv
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..cores import cores
from ..errors import InputError
from ..registry import catalogue
from ..registry.kinds import Role
from ..reports.shared.escaping import one_line
from .options import Commands, add_ranker_flag, add_sign_reader_flag, positive
from .reading import add_reader_flags, naming_flags, reader_options
from .settings import add_explain_flags, add_model_flags, model_from, settings_from

if TYPE_CHECKING:
    from ..batch.jobs import Job


def register(commands: Commands) -> None:
    """Add the command and its jobs."""
    parser = commands.add_parser("batch", help="work through a whole corpus")
    jobs = parser.add_subparsers(title="jobs", metavar="JOB", required=True)
    explain = _add_job(jobs, "explain", "one line of output a post", run_explain)
    add_model_flags(explain)
    add_explain_flags(explain)
    add_sign_reader_flag(_add_job(jobs, "signs", "one line of signs a post", run_signs))
    rank = _add_job(jobs, "rank", "one line of output a person", run_rank)
    add_ranker_flag(rank)
    rank.add_argument("--top", type=positive, metavar="N", help="posts to keep (default: all)")


def _add_job(
    jobs: Commands, name: str, what: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    job = jobs.add_parser(name, help=what)
    job.set_defaults(run=run)
    job.add_argument("path", type=Path, help="a file, folder or zip of posts")
    job.add_argument("--out", type=Path, required=True, help="a .jsonl, .csv or .parquet file")
    job.add_argument(
        "--keep", action="append", default=[], metavar="COLUMN,...", help="your columns to carry"
    )
    job.add_argument("--overwrite", action="store_true", help="start again; do not resume")
    job.add_argument("--mask", action="store_true", help="hide names, handles and contacts")
    where = job.add_mutually_exclusive_group()
    where.add_argument("--workers", type=positive, metavar="N", help="default: one a core")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_reader_flags(job)
    return job


def run_explain(args: argparse.Namespace) -> None:
    """Explain every row."""
    from ..batch.jobs import ExplainJob

    settings, common = settings_from(args), _common(args, Role.STRESS)
    model = model_from(args)
    reader = catalogue.find(None, Role.SIGNS).key if args.signs else None
    _run(
        args, ExplainJob(**common, context_set=model.context_set, settings=settings, reader=reader)
    )


def run_signs(args: argparse.Namespace) -> None:
    """Find every row's signs."""
    from ..batch.jobs import SignsJob

    _run(args, SignsJob(**_common(args, Role.SIGNS)))


def run_rank(args: argparse.Namespace) -> None:
    """Rank every person."""
    from ..batch.jobs import RankJob

    _run(args, RankJob(**_common(args, Role.RANKER), top=args.top))


def _common(args: argparse.Namespace, role: Role) -> dict[str, Any]:
    suffix = args.out.suffix.lower()
    if suffix not in (".jsonl", ".csv", ".parquet"):
        raise InputError("--out must end in .jsonl, .csv or .parquet.")
    if args.out.resolve().is_relative_to(args.path.resolve()):
        raise InputError("--out must lie outside the input, or it would be read as posts.")
    names = (name.strip() for name in next(csv.reader([",".join(args.keep)]), []))
    return {
        "model": catalogue.find(args.model, role).key,
        "form": suffix[1:],
        "keep": tuple(dict.fromkeys(filter(None, names))),
        "mask": args.mask,
    }


def _run(args: argparse.Namespace, job: "Job") -> None:
    from ..batch import workers
    from ..batch.cluster import cluster
    from ..batch.inputs import Posts
    from ..batch.origin import Origin
    from ..batch.run import run_batch

    job, options = job.sealed(), replace(reader_options(args), keep=job.keep)
    for name, ours in job.kept_names.items():
        if ours != name:
            _say(f"Your column {name} is written as {ours}, since the results have a {name} too.")
    if job.items is Posts:  # no date is written, so an ambiguous one must not stop it
        options = replace(options, date_column="")
    pool = (
        cluster(args.scheduler, _say) if args.scheduler else workers.local(args.workers or cores())
    )
    with naming_flags():
        origin = Origin(args.path, options)
        outcome = run_batch(job, origin, args.out, pool, _say, overwrite=args.overwrite)
    earlier = f", after {outcome.earlier:,} from an earlier run" if outcome.earlier else ""
    bad = f" Rows with an error in place of a result: {outcome.bad:,}." if outcome.bad else ""
    _say(f"Wrote {outcome.written:,} rows to {args.out}{earlier}.{bad}")


def _say(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(one_line(message), sys.stderr)
