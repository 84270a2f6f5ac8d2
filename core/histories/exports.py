"""Finding the exports of Reddit, X, Facebook and Instagram among files, and whose each is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .formats import meta_download, reddit, x_archive
from .sources import Source, naming

REDDIT, X, META = "Reddit", "X", "Meta"
_COPY = re.compile(r"( ?\(\d+\)|[ -]\d+|( -)? copy( \(?\d+\)?)?)(?=\.\w+$)")
"""How browsers and file managers name a second file of the same name."""


@dataclass
class Export:
    """The files of one account's writing."""

    site: str
    folder: PurePosixPath
    owner: str
    sources: list[Source] = field(default_factory=list)
    is_one_of_several: bool = False
    """Another account's files lie loose in the same folder."""


def original_name(source: Source) -> str:
    return _COPY.sub("", source.name)


def is_private(source: Source) -> bool:
    """Whether this is named like an export's messages, chats, votes or addresses."""
    return reddit.is_private(original_name(source))


def find_exports(sources: Sequence[Source]) -> list[Export]:
    found: dict[tuple[str, PurePosixPath], Export] = {}
    private = {source.path.parent for source in sources if is_private(source)}
    for source in sources:
        name, folder = original_name(source), source.path.parent
        with naming(source.path):
            if x_archive.is_writing(name):
                site, owner = X, x_archive.OWNER
                folder = folder.parent if folder.name == "data" else folder
            elif reddit.is_writing(source, name, folder in private):
                site, owner = REDDIT, reddit.OWNER
            elif meta_download.is_writing(source, name):
                site, owner = META, meta_download.owner(name)
                folder = meta_download.folder(source.path)
            else:
                continue
        export = Export(site, folder, str(folder) if folder.parts else owner)
        found.setdefault((site, folder), export).sources.append(source)
    return [account for export in found.values() for account in _accounts(export)]


def _accounts(export: Export) -> list[Export]:
    """An export has one file of each name, so a second posts.csv is another's."""
    names = {(source.path.parent, original_name(source)) for source in export.sources}
    if len(names) == len(export.sources):
        return [export]
    copies: dict[tuple[int, str], list[Source]] = {}
    seen: Counter[PurePosixPath] = Counter()
    for source in export.sources:
        copy = _COPY.search(source.name)
        copies.setdefault((seen[source.path], copy[0].strip() if copy else ""), []).append(source)
        seen[source.path] += 1
    return [
        Export(export.site, export.folder, f"{export.owner} {number}", copies[key], True)
        for number, key in enumerate(sorted(copies), 1)
    ]
