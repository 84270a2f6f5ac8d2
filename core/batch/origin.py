"""Knowing an input again, and noticing when it changes under a run."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..histories.options import ReadOptions
from ..histories.plan import make_plan
from ..histories.sources import find_sources, naming


class Origin:
    """Make it before reading the input, and call ``identify`` after the first reading."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path, options
        self._stamps = self._stamp()
        self._digest = ""

    def identify(self) -> str:
        """A digest of the choices, and of the name and bytes of each file that is read.

        A name counts because it can be a person's. Files that are not read do not count.
        """
        self._digest = self._fingerprint()
        if self._stamp() != self._stamps:
            raise self.changed()
        return self._digest

    def is_same(self) -> bool:
        """Reads the files again only if the file system says that something was touched."""
        if (stamps := self._stamp()) == self._stamps:
            return True
        with suppress(InputError, OSError):
            if self._fingerprint() == self._digest:
                self._stamps = stamps
                return True
        return False

    def changed(self) -> InputError:
        return InputError(
            f"{self.path} changed during the run. Put it back and run the same command again, "
            "or start again with --overwrite."
        )

    def _stamp(self) -> set[object]:
        stamps: set[object] = set()
        for file in self.path.rglob("*") if self.path.is_dir() else [self.path]:
            with suppress(OSError):  # gone since it was listed
                if file.is_file():
                    about = file.stat()
                    stamps.add(hash((file, about.st_size, about.st_mtime_ns, about.st_ctime_ns)))
        return stamps

    def _fingerprint(self) -> str:
        chosen = {
            option: value for option, value in vars(self.options).items() if value is not None
        }
        digest = hashlib.sha256(ascii(chosen).encode())
        with find_sources(self.path) as sources:
            for source in make_plan(sources, self.options).sources:
                content = hashlib.sha256()
                with naming(source.path), source.open() as data:
                    while block := data.read(1 << 20):
                        content.update(block)
                digest.update(ascii(str(source.path)).encode() + content.digest())
        return digest.hexdigest()
