"""Every command and its flags.

The module that runs a command is imported only once that command is chosen, so each starts quickly.
"""

import argparse
from collections.abc import Sequence
from importlib import import_module

from ..phrases.constraints import BOUNDARIES, DRIVER_SHARE, SEARCHES
from ..registry.kinds import Role
from . import flags
from .flags import Flag, flag, model, one_of, path, positive, switch, together

_POSTS = path("path PATH", "a file, folder or zip of posts")
_MANY = {"action": "append", "default": []}

SERVE = together(
    flag("--port", "default: %(default)s", type=flags.port, default=8501),
    flag("--address", "any other needs --secrets", default="127.0.0.1"),
    path("--secrets FILE", "turns on the OIDC login"),
    path("--model FOLDER", "offer a model of your own too; can be repeated", **_MANY),
    path("--ranker FOLDER", "offer a ranker of your own too; can be repeated", **_MANY),
    path("--signs FOLDER", "use your own sign reader"),
)
REVIEW = together(
    path("paths PATH", "a file, folder or zip of posts, a saved review, or both", nargs="+"),
    flag("--since DATE", "the last appointment, such as 2025-06-30"),
    flag("--start DATE", "the first day to take"),
    flag("--end DATE", "the last day to take"),
    flag("--signs FOLDER", "your own sign reader"),
    flag("--ranker MODEL", "in place of the shipped ones; repeatable", action="append"),
    switch("--all-stress", "also score every post for stress"),
    switch("--json", "print a list of reading lists as JSON"),
    flags.READING,
)
_ONE_POST = together(
    flag("file", "default: standard input", nargs="?", default="-"),
    flags.ENCODING,
    switch("--json", "print JSON"),
)
SIGNS = together(flags.SIGN_READER, _ONE_POST)
EXPLAIN = together(
    flags.EXPLAINING,
    flag("--passage", "of a long post (default: most stressed)", type=positive),
    switch("--all-passages", "explain every stressed one"),
    _ONE_POST,
)
RANK = together(
    _POSTS,
    model(Role.RANKER),
    flag(
        "--top N", "posts to show for each person (default: 10, or all with --json)", type=positive
    ),
    switch("--json", "print a list of rankings as JSON"),
    flags.READING,
)
REBUILD = together(
    flag(
        "what",
        "all makes each model and then its evidence. tables only writes into --work what the "
        "models are trained and tested on",
        choices=["models", "evidence", "all", "tables"],
    ),
    path("data", "a folder laid out as docs/data.md says"),
    flag("--model NAME", "default: all", nargs="+", default=[]),
    path(
        "--work FOLDER",
        "keep tables and checkpoints here, so that a stopped run resumes. It holds real posts",
    ),
)

_BATCH = together(
    _POSTS,
    path("--out", "a .jsonl, .csv or .parquet file", required=True),
    flag("--keep COLUMN,...", "your columns to carry", **_MANY),
    switch("--overwrite", "start again; do not resume"),
    switch("--mask", "hide names, handles and contacts"),
    one_of(
        flag("--workers N", "default: one a core", type=positive),
        flag("--scheduler ADDRESS", "run on this Dask cluster"),
    ),
    flags.READING,
)
BATCH_EXPLAIN = together(_BATCH, flags.EXPLAINING)
BATCH_SIGNS = together(_BATCH, flags.SIGN_READER)
BATCH_RANK = together(
    _BATCH, model(Role.RANKER), flag("--top N", "posts to keep (default: all)", type=positive)
)

_TRAIN = together(
    path("--out", "the new model folder", required=True),
    flag("--seed", type=flags.seed, default=0),
)
COUNTS = together(
    path("file", "a table with text and label columns"),
    _TRAIN,
    flag("--label-name NAME", "what results call the label (default: its column)"),
    flag("--folds K", "cross-validate, by person", type=positive),
    flag("--contexts A,B,C", "default: all those in the table"),
    flag("--context-set NAME", "a name for this set of contexts", default="contexts"),
    flags.READING,
    flags.LABELS,
)
TRANSFORMER = together(
    COUNTS,
    flag("--encoder", "a Hugging Face name or folder (default: all-MiniLM-L6-v2)"),
    flag("--epochs", "default: 3", type=positive),
    flag("--learning-rate RATE", "default: 0.00005", type=flags.rate),
    flag("--frozen-layers N", "lowest layers to leave as they are", type=flags.count),
    flag(
        "--more-contexts",
        "a further context set, from a table with text and context columns",
        nargs=2,
        metavar=("NAME", "FILE"),
        **_MANY,
    ),
    path("--teacher", "a transformer model folder to learn from"),
    path("--unlabelled FILE", "for the teacher", nargs="+", default=[]),
    flag("--teacher-passages N", "default: %(default)s", type=positive, default=10_000),
)
RANKER = together(
    path(
        "paths PATH",
        "labelled histories; of several, each is held out in turn to choose the penalty",
        nargs="+",
    ),
    _TRAIN,
    flag(
        "--network",
        "blend: for any subject (default); signs: on the sign reader, as the shipped rankers; "
        "paper: Amini and Kosseim's filters",
        choices=["blend", "signs", "paper"],
    ),
    flag(
        "--learns-from",
        "posts: as the shipped rankers, for --network signs and many labelled posts",
        choices=["people", "posts"],
    ),
    flag("--pooling", choices=["attention", "mean"]),
    flag(
        "--encoder",
        "a Hugging Face name or folder, or signs for the sign reader's (default: MiniLM for "
        "blend, and else signs). --network signs takes any sign reader's folder",
    ),
    flag("--epochs", "of the paper's network (default: 5)", type=positive),
    flag(
        "--background-weight SHARE",
        "how much a person of --background counts (default: 1)",
        type=flags.share,
    ),
    flag("--meaning SENTENCE", "what the label was; shown beside every score"),
    flags.COHORT,
)
READER = together(
    flags.SIGN_TABLE,
    _TRAIN,
    one_of(
        switch("--add", "keep the shipped concepts, and learn the table's labels beside them"),
        flag("--encoder", "a Hugging Face name or folder (default: the shipped reader's encoder)"),
    ),
    flag(
        "--read-first A,B",
        "the concepts to read first (default: the shipped reader's; --add adds to those)",
    ),
    flag("--epochs", "default: 4, or more for a small table", type=positive),
    flag("--learning-rate", "default: 0.0001", type=flags.rate),
)

_JSON = switch("--json", "print the whole result as JSON")
_EVIDENCE = together(
    _JSON,
    path("--out FOLDER", "write JSON and charts here"),
    switch("--store", "keep the result with the model, for the Evidence page"),
    switch("--replace-shipped", "as --store, and allowed to replace a shipped model's evidence"),
    flag("--about SENTENCE", "what the data is", default=""),
    switch("--held-out", "state that the model was trained on none of it"),
)
_LABELLED = together(
    path("file", "a table with text, label and context columns"),
    flags.STRESS_MODEL,
    _EVIDENCE,
    flags.READING,
    flags.LABELS,
)


def _grid(alphas: list[float], boundaries: list[str]) -> Flag:
    return together(
        _LABELLED,
        flag("--alpha N", type=float, nargs="+", default=alphas),
        flag("--boundaries", nargs="+", choices=BOUNDARIES, default=boundaries),
        flag("--sample N", "use this many posts", type=positive),
        flags.CONSTRAINTS,
    )


CLASSIFIER = together(
    _LABELLED,
    flag("--name WORD", "store the result under this name, beside the main test", type=flags.word),
)
EXPLANATIONS = together(
    _grid([0.1, 1.0, 10.0], ["words", "clauses"]),
    flag(
        "--search",
        "default: each that is affordable, which for a transformer leaves out the paper's, "
        "and the exact one with word boundaries",
        nargs="+",
        choices=SEARCHES,
    ),
)
COMPARISON = together(
    _grid([10.0], ["clauses"]),
    flag("--lime-samples N", type=positive, default=5000),
    flag(
        "--driver-share N",
        "of the words, for what drives the score (default: %(default)s)",
        type=float,
        default=DRIVER_SHARE,
    ),
)
CAUSES = together(
    path("file", "a CSV with text, and cause_words: quotations between commas"),
    path(
        "--control-from FILE",
        "other posts in the same form, from which a TF-IDF clause picker learns as a control",
    ),
    flags.EXPLAINING,
    _EVIDENCE,
)
COMPARE = together(
    path("file", "a table of posts"),
    model(
        Role.STRESS, "; give it again to compare others with the first", action="append", default=[]
    ),
    flag("--by COLUMN", "compare its groups or waves instead"),
    flag("--context-set NAME", "the situations for --by"),
    path("--out FOLDER", "write CSV, SVG and PNG here"),
    _JSON,
    flags.READING,
    flags.LABELS,
)
ATTENTION = together(
    path("file PATH", "labelled histories"),
    model(Role.RANKER),
    flag(
        "--folds K", "cross-validate its recipe, for people whom it was trained on", type=positive
    ),
    path("--control FOLDER", "the same ranker trained with --pooling mean; --folds trains its own"),
    path(
        "--rival",
        "another ranker and its mean-pooled twin, to measure on the same people",
        nargs=2,
        metavar=("FOLDER", "CONTROL"),
    ),
    flag(
        "--checks",
        "the subject of the behaviour checks (default: the ranker's name, if it is one)",
        choices=["eating-disorder", "suicide-risk"],
    ),
    flag("--name", "of the files written", type=flags.file_name, default="attention"),
    _EVIDENCE,
    flags.COHORT,
)
SIGN_FIGURES = together(
    flags.SIGN_TABLE,
    flags.SIGN_READER,
    path("--lexicon FILE", "a word list to compare with: construct and term"),
    path("--cssrs FILE", "posts with C-SSRS labels: text and label"),
    path("--irf FILE", "posts labelled for thwarted belonging: text and belong"),
    path("--everyday FILE", "posts in which nothing should be read first: text"),
    switch("--real", "the table holds real posts: keep the result apart"),
    switch("--whole-posts", "as --real, but for whole posts, not passages"),
    _EVIDENCE,
)

COMMANDS: dict[str, tuple[str, Flag]] = {
    "serve": ("start the dashboard", SERVE),
    "review": ("what to read before an appointment", REVIEW),
    "signs": ("find the sentences of a post that state a sign", SIGNS),
    "explain": ("find the phrases that explain a post's stress", EXPLAIN),
    "rank": ("rank each person's posts by attention", RANK),
    "batch explain": ("one line of output a post", BATCH_EXPLAIN),
    "batch signs": ("one line of signs a post", BATCH_SIGNS),
    "batch rank": ("one line of output a person", BATCH_RANK),
    "train bnb": ("Bernoulli naive Bayes, on a post's words", COUNTS),
    "train mnb": ("multinomial naive Bayes, on word counts", COUNTS),
    "train svm": ("a support vector machine, on word counts", COUNTS),
    "train mlp": ("a small neural network, on word counts", COUNTS),
    "train transformer": ("fine-tune a Hugging Face encoder", TRANSFORMER),
    "train ranker": ("a ranker of posts, from labelled histories", RANKER),
    "train signs": ("a sign reader, from labelled sentences", READER),
    "evaluate classifier": ("accuracy, calibration and behaviour checks", CLASSIFIER),
    "evaluate explanations": ("stress and entropy of the phrases", EXPLANATIONS),
    "evaluate comparison": ("our phrases against SHAP, LIME and chance", COMPARISON),
    "evaluate causes": ("our phrases against causes that people marked", CAUSES),
    "evaluate compare": ("two models, or groups, with intervals and charts", COMPARE),
    "evaluate attention": ("a ranker and its attention, on labelled histories", ATTENTION),
    "evaluate signs": ("a sign reader, beside a word list", SIGN_FIGURES),
    "rebuild": ("make the shipped models again from public data", REBUILD),
}
"""Each one's help and flags. Its first word names a module, and its last the function there."""
ELSEWHERE = {"signs": "one_post", "explain": "one_post", "evaluate compare": "compare"}
FAMILIES = {
    "batch": ("work through a whole corpus", "JOB"),
    "train": ("train a model on your own data", "KIND"),
    "evaluate": ("measure a model, or its explanations", "WHAT"),
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The command's flags, and its last word as ``kind``. Bad ones exit with status 2."""
    parser = argparse.ArgumentParser(
        prog="phraselens",
        description="See why a model flags someone's writing. With no command: the dashboard.",
    )
    lists = {"": parser.add_subparsers(title="commands", metavar="COMMAND", required=True)}
    named = [name for name in COMMANDS if name.split() == list(argv[: len(name.split())])]
    if not named:
        from importlib.metadata import version  # slow to import

        parser.add_argument("--version", action="version", version=version("phraselens"))
    for name in named or COMMANDS:
        (about, add_flags), (family, _, kind) = COMMANDS[name], name.rpartition(" ")
        if family not in lists:
            head = lists[""].add_parser(family, help=FAMILIES[family][0])
            lists[family] = head.add_subparsers(metavar=FAMILIES[family][1], required=True)
        command = lists[family].add_parser(kind, help=about)
        command.set_defaults(module=ELSEWHERE.get(name, family or kind), kind=kind)
        add_flags(command)
    return parser.parse_args(argv)


def run(args: argparse.Namespace) -> None:
    getattr(import_module(f".{args.module}", __package__), args.kind)(args)
