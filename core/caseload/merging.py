"""Joining what two tabs did to one person, so that neither overwrites the other."""

from dataclasses import dataclass, fields, replace
from typing import Any

from ..histories.history import History
from ..ranking.what_if import moment
from ..review.work import Work
from .case import Case, both
from .identity import post_ids
from .saved import from_data, work_data

TYPED = frozenset({"notes", "consent", "watch", "asked", "said", "action"})
"""The fields that a clinician types. Where two tabs changed one, both texts are kept."""


@dataclass(frozen=True)
class Version:
    """A case at one moment. A history is frozen and large, so it is held and not copied."""

    history: History
    work: dict[str, Any]
    """All else, as ``work_data`` gives it."""

    @classmethod
    def of(cls, case: Case) -> "Version":
        return cls(case.history, work_data(case))

    def as_case(self) -> Case:
        return from_data(self.work, self.history)


def merged(base: Version, mine: Version, theirs: Version) -> Version:
    """Both sets of changes since ``base``. Where only one value can stand, it is mine."""
    history = _history(base.history, mine.history, theirs.history)
    case = Version(history, _merge(base.work, mine.work, theirs.work)).as_case()
    # Work on a post that the other tab replaced or removed goes to its new wording, or restores it.
    for side in (mine, theirs):
        posts = dict(zip(post_ids(side.history.posts), side.history.posts, strict=True))
        for name in (case.work.keys() & posts.keys()) - set(case.ids):
            if (work := case.work.pop(name)) != Work():
                case.join(Case(History("", (posts[name],)), work={name: work}))
    return Version.of(case)


def bring_up_to_date(old: Any, new: Any) -> Any:
    """``new``, made of ``old``'s own objects where possible, since a page's boxes hold them."""
    if isinstance(old, dict) and isinstance(new, dict):
        updated = {key: bring_up_to_date(old.get(key), value) for key, value in new.items()}
        old.clear()
        old.update(updated)
        return old
    dataclass_of = getattr(old, "__dataclass_params__", None)
    if dataclass_of and not dataclass_of.frozen and type(old) is type(new):
        for name in (part.name for part in fields(old) if part.compare):
            setattr(old, name, bring_up_to_date(getattr(old, name), getattr(new, name)))
        return old
    return new


def _history(base: History, mine: History, theirs: History) -> History:
    if mine is base or theirs is base:
        return theirs if mine is base else mine
    before, ours, others = (
        {"person": side.person, "skipped": [*side.skipped], "notes": [*side.notes]}
        | {"posts": dict(zip(post_ids(side.posts), side.posts, strict=True))}
        for side in (base, mine, theirs)
    )
    parts = _merge(before, ours, others)
    posts = tuple(sorted(parts["posts"].values(), key=lambda post: moment(post.date)))
    skipped, notes = tuple(parts["skipped"]), tuple(parts["notes"])
    return replace(mine, person=parts["person"], posts=posts, skipped=skipped, notes=notes)


def _merge(base: Any, mine: Any, theirs: Any, name: str = "") -> Any:
    """``None`` stands for what is absent. A change outlives the other tab's removal."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if isinstance(mine, dict) and isinstance(theirs, dict):
        base = base or {}
        parts = {k: _merge(base.get(k), mine.get(k), theirs.get(k), k) for k in theirs | mine}
        return {k: v for k, v in parts.items() if v is not None or (k in mine and k in theirs)}
    if isinstance(mine, list) and isinstance(theirs, list):
        removed = set(base or ()) - (set(mine) & set(theirs))
        return [entry for entry in dict.fromkeys(theirs + mine) if entry not in removed]
    if name in TYPED and mine and theirs:
        known = set(theirs.splitlines())
        return both(theirs, "\n".join(line for line in mine.splitlines() if line not in known))
    return mine or theirs
