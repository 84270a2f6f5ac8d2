"""An unlocked caseload, as one tab sees it."""

import hashlib
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from ..errors import InputError
from ..reading.record import Record, Records
from .case import Case, DeletedError, Summary, new_id
from .database import Connection, DamagedError, Database, beside, drop_draft, set_aside
from .merging import Version, bring_up_to_date, merged
from .saved import from_data, history_data

_SUMMARY, _RECORD = TypeAdapter(Summary), TypeAdapter(Record)


@dataclass
class _Synced:
    """A person as this tab last read or wrote them."""

    revision: str
    version: Version
    records: Records


class Caseload:
    """A method that cannot do its work raises ``InputError``, and loses nothing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._synced: dict[str, _Synced] = {}
        self._summaries: dict[str, Summary] = {}
        self._lock = threading.RLock()  # a run that was cut short may still be saving

    @classmethod
    def unlock(cls, path: Path, passphrase: str) -> "Caseload":
        caseload = cls(Database.unlock(path, passphrase))
        caseload._people()
        return caseload

    def summaries(self) -> dict[str, Summary]:
        """Everyone's, by id. If the file has become unreadable, they are as it last had them."""
        with suppress(InputError):
            self._people()
        return dict(self._summaries)

    def load(self, person: str) -> Case:
        """A person, with the findings that were kept."""
        with self._lock:
            with self.database.transaction() as connection:
                revision, version = _read(connection, person)
            case = version.as_case()
            with suppress(DamagedError):  # findings can be made again
                case.records = self._records(case)
            self._synced[person] = _Synced(revision, Version.of(case), dict(case.records))
        return case

    def save(self, case: Case, summary: Summary) -> None:
        """Write what has changed, and bring another tab's changes into ``case``."""
        with self._lock:
            synced = self._exchange(case, _SUMMARY.dump_json(summary).decode())
            with suppress(InputError):  # findings can be made again
                self._save_records(case, synced)

    def delete(self, person: str) -> None:
        """For good: the pages that held the person are overwritten, or cut from the file."""
        with self._lock:
            with self.database.transaction(write=True) as connection:
                connection.execute("DELETE FROM people WHERE id = ?", (person,))
                connection.execute("DELETE FROM histories WHERE person = ?", (person,))
                connection.execute("DELETE FROM records WHERE person = ?", (person,))
            drop_draft(self.database.path)
            self._synced.pop(person, None)

    def take_in(self, backup: bytes, passphrase: str) -> int:
        """Add a backup's people, and give their number. Nobody who is here is changed.

        Someone who has changed since the backup comes in as a second person, to compare or join.
        """
        with beside(self.database.path, backup) as draft:
            cases = _checked(draft, passphrase)[1]
        here, added = self._people(), 0
        for case, summary in cases:
            if case.id in here:
                with self.database.transaction() as connection:
                    if _read(connection, case.id)[1] == Version.of(case):
                        continue
                case.id = new_id()
                case.history = replace(case.history, person=f"{case.name} (from the backup)")
            Caseload(self.database).save(case, replace(summary, name=case.name))
            added += 1
        return added

    def _people(self) -> dict[str, Summary]:
        with self.database.transaction() as connection:
            rows = connection.execute("SELECT id, summary FROM people").fetchall()
        self._summaries = {person: _SUMMARY.validate_json(summary) for person, summary in rows}
        return self._summaries

    def _exchange(self, case: Case, summary: str) -> _Synced:
        """One transaction that reads the other tabs' changes, and writes this tab's, if any."""
        synced = self._synced.get(case.id)
        mine = joint = Version.of(case)
        with self.database.transaction(write=True) as connection:
            revision, stored = (synced.revision, synced.version) if synced else ("", None)
            asked = connection.execute("SELECT revision FROM people WHERE id = ?", (case.id,))
            if synced and asked.fetchone() != (revision,):
                revision, stored = _read(connection, case.id)
                if stored.history == synced.version.history:
                    stored = replace(stored, history=synced.version.history)
                joint = merged(synced.version, mine, stored)
            same_posts = stored and joint.history is stored.history
            if stored and same_posts and joint.work == stored.work:
                change = "UPDATE people SET summary = ?1 WHERE id = ?2 AND summary != ?1"
                connection.execute(change, (summary, case.id))
            else:
                row = case.id, (revision := new_id()), summary, json.dumps(joint.work)
                connection.execute("REPLACE INTO people VALUES (?, ?, ?, ?)", row)
                if not same_posts:
                    _write_history(connection, case.id, joint)
        if joint is not mine:
            bring_up_to_date(case, joint.as_case())
        self._synced[case.id] = _Synced(revision, joint, synced.records if synced else {})
        return self._synced[case.id]

    def _records(self, case: Case) -> Records:
        texts, records = {_digest(post.text): post.text for post in case.history.posts}, {}
        with self.database.transaction() as connection:
            asked = "SELECT post, record, vectors FROM records WHERE person = ?"
            for post, record, vectors in connection.execute(asked, (case.id,)):
                with suppress(ValueError, KeyError):  # of another release, or of a removed post
                    records[texts[post]] = replace(_RECORD.validate_json(record), vectors=vectors)
        return records

    def _save_records(self, case: Case, synced: _Synced) -> None:
        records = dict(case.records)  # a reader's thread may be adding to them
        rows = [
            (_digest(text), _RECORD.dump_json(replace(found, vectors=b"")), found.vectors, case.id)
            for text, found in records.items()
            if synced.records.get(text) is not found
        ]
        if rows:
            with self.database.transaction(write=True) as connection:
                # Selected from people, so that a person who was just deleted gets none.
                connection.executemany(
                    "REPLACE INTO records SELECT id, ?, ?, ? FROM people WHERE id = ?", rows
                )
        synced.records = records


def restore(path: Path, backup: bytes, passphrase: str) -> Caseload:
    """Make a backup the caseload, if it is whole. Any caseload that was there is set aside."""
    with beside(path, backup) as draft:
        database = _checked(draft, passphrase)[0]
        set_aside(path)
        draft.rename(path)
    return Caseload(replace(database, path=path))


def _checked(backup: Path, passphrase: str) -> tuple[Database, list[tuple[Case, Summary]]]:
    """A backup, and everyone in it. Reading them all shows that it is whole."""
    try:
        caseload = Caseload.unlock(backup, passphrase)
        database, people = caseload.database, caseload.summaries().items()
        with database.transaction() as connection:
            cases = [(_read(connection, person)[1].as_case(), found) for person, found in people]
    except DamagedError:
        raise InputError("This is not a whole backup of a caseload. Try another copy.") from None
    return database, cases


def _read(connection: Connection, person: str) -> tuple[str, Version]:
    asked = "SELECT revision, work, history FROM people JOIN histories ON id = person WHERE id = ?"
    if not (row := connection.execute(asked, (person,)).fetchone()):
        raise DeletedError("That person was deleted, or joined to another, in another tab.")
    try:
        return row[0], Version.of(from_data(json.loads(row[1]) | {"history": json.loads(row[2])}))
    except (ValueError, TypeError):
        raise DamagedError from None  # the cause would quote the posts


def _write_history(connection: Connection, person: str, version: Version) -> None:
    """The findings quote their posts, so those of a post that was removed go with it."""
    history = json.dumps(history_data(version.history))
    connection.execute("REPLACE INTO histories VALUES (?, ?)", (person, history))
    held = connection.execute("SELECT post FROM records WHERE person = ?", (person,)).fetchall()
    gone = {post for (post,) in held} - {_digest(post.text) for post in version.history.posts}
    change = "DELETE FROM records WHERE person = ? AND post = ?"
    connection.executemany(change, [(person, post) for post in gone])


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:16]
