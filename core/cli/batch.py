"""phraselens batch: explain a table of posts, find its signs, or rank a cohort."""

import argparse
import csv
from dataclasses import replace
from typing import Any

from ..batch import workers
from ..batch.cluster import cluster
from ..batch.inputs import Posts
from ..batch.jobs import ExplainJob, Job, RankJob, SignsJob
from ..batch.origin import Origin
from ..batch.run import run_batch
from ..cores import cores
from ..errors import InputError
from ..phrases.explain import model_for
from ..registry import catalogue
from ..registry.kinds import Role
from ..reports.shared.escaping import one_line
from .flags import settings_from
from .progress import say
from .reading import reader_options


def explain(args: argparse.Namespace) -> None:
    """Explain every row."""
    settings, common = settings_from(args), _common(args, Role.STRESS)
    model = model_for(args.model, args.context_set, args.preset)
    reader = catalogue.find(None, Role.SIGNS).key if args.signs else None
    job = ExplainJob(**common, context_set=model.context_set, settings=settings, reader=reader)
    _run(args, job)


def signs(args: argparse.Namespace) -> None:
    """Find every row's signs."""
    _run(args, SignsJob(**_common(args, Role.SIGNS)))


def rank(args: argparse.Namespace) -> None:
    """Rank every person."""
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


def _run(args: argparse.Namespace, job: Job) -> None:
    job, options = job.sealed(), replace(reader_options(args), keep=job.keep)
    for name, ours in job.kept_names.items():
        if ours != name:
            _say(f"Your column {name} is written as {ours}, since the results have a {name} too.")
    if job.items is Posts:  # no date is written, so an ambiguous one must not stop it
        options = replace(options, date_column="")
    pool = (
        cluster(args.scheduler, _say) if args.scheduler else workers.local(args.workers or cores())
    )
    run_batch(job, Origin(args.path, options), args.out, pool, _say, overwrite=args.overwrite)


def _say(message: str) -> None:
    say(one_line(message))
