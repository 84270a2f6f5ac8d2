"""The caseload's file: one SQLite database, every page of which SQLCipher encrypts.

The key comes from the passphrase and the file's first 16 bytes, which are a random salt.
docs/caseload.md describes the format.
"""

import hashlib
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias

import sqlcipher3

from ..errors import InputError
from ..registry.folders import check_version, own_folder
from .passphrase import check_passphrase, key_of

VERSION = 1
SUFFIX = ".caseload"
SALT_BYTES, PAGE_BYTES = 16, 4096
TABLES = {
    "people": "id TEXT PRIMARY KEY, revision TEXT, summary TEXT, work TEXT",
    "histories": "person TEXT PRIMARY KEY, history TEXT",
    "records": "person TEXT, post BLOB, record BLOB, vectors BLOB, PRIMARY KEY (person, post)",
}
WRONG = "That passphrase is wrong. If you are sure of it, the start of the file is damaged."
REPLACED = "The caseload's file was replaced or removed. Lock it here, and unlock it again."
UNWRITABLE = (
    "The caseload could not be saved: the disk is full, or cannot be written to. "
    "What was saved before is safe. Free some space, and keep this tab open until then."
)
Connection: TypeAlias = Any
_ONE_AT_A_TIME = threading.RLock()
"""Closing any other handle on the file, as reading its salt does, would drop SQLite's locks."""


class DamagedError(InputError):
    def __init__(self) -> None:
        super().__init__("The caseload's file is damaged. It was left as it is. Restore a backup.")


def caseload_path(account: str | None) -> Path:
    """Where an account's caseload is, or that of a server with no login. No name shows in it."""
    name = "own" if account is None else hashlib.sha256(account.encode()).hexdigest()[:32]
    return own_folder() / f"{name}{SUFFIX}"


@dataclass(frozen=True)
class Database:
    """A file and its key. It holds nothing open, so any thread may use it."""

    path: Path
    key: bytes = field(repr=False)
    salt: bytes = field(repr=False)

    @classmethod
    def create(cls, path: Path, passphrase: str) -> "Database":
        """An empty caseload, which appears whole or not at all, and never over another."""
        check_passphrase(passphrase)
        salt = os.urandom(SALT_BYTES)
        database = cls(path, key_of(passphrase, salt), salt)
        with database._draft() as draft:
            if path.exists():
                raise InputError("There is a caseload already. Unlock it.")
            draft.path.rename(path)
        return database

    @classmethod
    def unlock(cls, path: Path, passphrase: str) -> "Database":
        """Check the passphrase and the format's version."""
        salt = _salt(path)
        database = cls(path, key_of(passphrase, salt), salt)
        with database.transaction() as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
        check_version("This caseload", version, VERSION)
        return database

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """All that is written inside reaches the disk before it ends, or none of it does."""
        with _ONE_AT_A_TIME:
            if _salt(self.path) != self.salt:
                raise InputError(REPLACED)
            with _explained(), closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")

    def backup(self) -> bytes:
        """A caseload file with the same passphrase. It lacks the findings, which are made again."""
        with self._draft() as draft:
            with self.transaction() as source, draft.transaction(write=True) as copy:
                for table, marks in (("people", "?, ?, ?, ?"), ("histories", "?, ?")):
                    rows = source.execute(f"SELECT * FROM {table}")
                    copy.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            return draft.path.read_bytes()

    def _connect(self) -> Connection:
        connection = sqlcipher3.connect(self.path, timeout=30, isolation_level=None)
        connection.execute("PRAGMA cipher_log_level = NONE")
        connection.execute(f'''PRAGMA key = "x'{self.key.hex()}{self.salt.hex()}'"''')
        connection.execute("PRAGMA cipher_compatibility = 4")
        try:
            for setting in ("secure_delete = ON", "temp_store = MEMORY", "synchronous = EXTRA"):
                connection.execute(f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        return connection

    @contextmanager
    def _draft(self) -> Iterator["Database"]:
        """An empty caseload with this key, beside this one, for as long as the block lasts."""
        with beside(self.path) as path:
            draft = Database(path, self.key, self.salt)
            with closing(draft._connect()) as connection:
                tables = "".join(f"CREATE TABLE {name} ({TABLES[name]});" for name in TABLES)
                connection.executescript(
                    f"PRAGMA auto_vacuum = FULL; BEGIN; {tables}"
                    f"PRAGMA user_version = {VERSION}; COMMIT;"
                )
            yield draft


@contextmanager
def beside(path: Path, content: bytes = b"") -> Iterator[Path]:
    """A file that only its owner can read, removed afterwards. A crash leaves at most this one."""
    draft = path.with_suffix(".draft")
    with _ONE_AT_A_TIME, _explained():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        drop_draft(path)
        try:
            draft.touch(mode=0o600)
            with draft.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            yield draft
        finally:
            drop_draft(path)


def drop_draft(path: Path) -> None:
    """Remove the working copy beside a caseload, which a crash can leave."""
    with _ONE_AT_A_TIME:
        for suffix in (".draft", ".draft-journal"):
            path.with_suffix(suffix).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a caseload that cannot be opened, so that another can take its place."""
    aside = path.with_stem(f"{path.stem}-until-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
    with _ONE_AT_A_TIME, _explained():
        for ending in ("-journal", ""):
            if (file := Path(f"{path}{ending}")).exists():
                file.rename(f"{aside}{ending}")
    return aside


def _salt(path: Path) -> bytes:
    try:
        with _ONE_AT_A_TIME, path.open("rb") as stream:
            salt = stream.read(SALT_BYTES)
    except FileNotFoundError:
        raise InputError(REPLACED) from None
    except OSError as error:
        raise InputError(f"The caseload's file cannot be read: {error.strerror}.") from None
    if path.stat().st_size < PAGE_BYTES:
        raise DamagedError
    return salt


@contextmanager
def _explained() -> Iterator[None]:
    """Turn a failure of the disk or the database into a message that says what to do."""
    try:
        yield
    except OSError:
        raise InputError(UNWRITABLE) from None
    except sqlcipher3.Error as error:
        cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if cause.startswith(("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM")):
            raise InputError(UNWRITABLE) from None
        if cause.startswith("BUSY"):
            raise InputError("Another program is using the caseload. Try again.") from None
        raise (InputError(WRONG) if cause == "NOTADB" else DamagedError()) from None
