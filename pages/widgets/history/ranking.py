"""The attention ranking: the score and what it means, the top posts, and three folded views."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from core.ranking.load import load_ranker
from core.ranking.ranker import Ranker
from core.ranking.result import RankedPost, Ranking
from core.ranking.what_if import in_time_order, leave_out, top_scores
from core.registry import catalogue
from core.registry.kinds import Role
from core.reports.masked import masked_ranking
from core.reports.ranking import export
from core.reports.ranking.charts import timeline_panels, top_posts_chart
from core.reports.ranking.wording import period, places, score_of, score_text
from core.reports.shared.masking import mask
from core.review.search import by_words
from core.wording import count_text
from pages.widgets.history.cards import note_box, notes_box
from pages.widgets.history.state import Person, page_state
from pages.widgets.shared.controls import at_most, choose, kept, open_fold, paged, pressed, switch
from pages.widgets.shared.downloads import downloads
from pages.widgets.shared.session import explain_post, fresh_key

TOP, MOST_TOP = 10, 30
POSTS_A_PAGE = 15
_HOW_TO_READ = (
    "**The bar** is a post's share of the model's attention. The shares add up to 100% for "
    "everyone, so even an unremarkable history has a top post, and a long bar is not risk.\n\n"
    "**Raises the score** means that the post resembles what this model looks for. Its "
    "**contribution**, under Details, is its share times its own evidence. The contributions and a "
    "fixed starting point add up exactly to the score's log-odds. Leaving such a post out can "
    "still lift the score, because stronger posts then take its share.\n\n"
    "**Read the post itself.** The model can miss things, and can take a denial, or worry about "
    "someone else, for a disclosure."
)
SCROLL = Path(__file__).with_name("scroll.js").read_text(encoding="utf-8")


class View:
    """One person as one ranker sees them."""

    def __init__(self, person: Person, whole: Ranking) -> None:
        self.person, self.case, self.whole = person, person.case, whole
        self.left_out = person.case.review().left_out
        self.ranking = leave_out(whole, self.left_out)
        self.places = places(whole)


def draw_ranking(person: Person) -> None:
    """One ranker's view of the posts within the dates."""
    if not person.task.done:
        st.info("The ranking needs every post, and some are still being read.")
        return
    titles = {name: entry.title for name, entry in catalogue.offered(Role.RANKER).items()}
    first = _counts_most(person)
    with st.container():
        if urgent := sum(post.read_first for post in person.reading.in_view):
            st.warning(
                f"Whatever the score, **Reading list** has {count_text(urgent)} to read first."
            )
    box = st.container(border=True)
    with (row := box.container(horizontal=True, vertical_alignment="center", gap="medium")):
        key = fresh_key(f"ranker-{person.case.id}-{first}")
        model = choose("Model", key, titles, first, width=220)
    bar = st.empty()

    def progress(share: float) -> None:
        """The records hold the shipped rankers' readings. A user's own reads the posts now."""
        bar.progress(share, "Reading the posts…")

    try:
        ranking = person.case.ranking(load_ranker(model), progress)
    finally:
        bar.empty()
    if not ranking:
        st.info("There are no posts to read within these dates, so there is no score.")
        return
    view = View(person, ranking)
    with row:
        _score(view)
    if view.left_out:
        with box.expander(
            f"{count_text(len(view.left_out))} left out of the score", key="left-out"
        ):
            for post in ranking.posts:
                if post.index in view.left_out:
                    _post(post, view, "left-out")
    _draw_view(view)


def _counts_most(person: Person) -> str:
    """Of the rankers that have read the posts, the one with the highest score."""
    posts = [post for post in person.reading.posts if post.weights]

    def logit(ranker: Ranker) -> float:
        name = ranker.name
        return ranker.bias + sum(post.weights[name] * post.readings[name].logit for post in posts)

    return max(person.task.pipeline.rankers, key=logit).name


def _draw_view(view: View) -> None:
    _top_posts(view)
    folds = {"All posts": _all_posts}
    if view.ranking.readable and view.ranking.posts[1:]:
        folds |= {"Timeline": _timeline, "Score from fewer posts": _fewer_posts}
    for title, draw in folds.items():
        if fold := open_fold(title, f"ranking{draw.__name__}"):
            with fold:
                draw(view)
    with st.container(border=True):
        st.header("Download this ranking", anchor=False)
        notes_box(view.case)
        downloads(view.case, partial(_write, view))
    # On a return from "Explain this post", it scrolls back to there. It must follow the posts.
    st.components.v2.component("scroll", js=SCROLL)(key="scroll", data=page_state().explained)


def _write(view: View, kind: str, masked: bool) -> str:
    ranking, review = view.whole, view.case.review()
    if masked:
        ranking, review = masked_ranking(ranking), replace(review, notes=mask(review.notes))
    if kind == "html":
        return export.as_html(ranking, review, st.session_state.get(f"top-{view.case.id}", TOP))
    return (export.as_csv if kind == "csv" else export.as_json)(ranking, review)


def _score(view: View) -> None:
    whole, ranking = view.whole, view.ranking
    moved = view.left_out and ranking.readable and whole.readable
    st.metric(
        "Score, from 0 to 1",
        score_of(ranking),
        f"{ranking.score - whole.score:+z.2f}" if moved else None,
        delta_color="off",
        delta_description=f"from {score_text(whole.score)}" if moved else None,
        width="content",
    )
    with st.container(gap="xxsmall", key="beside-score"):
        st.text(ranking.meaning)
        st.caption(f"From {period(whole)}.")  # the person's heading says what was skipped


def _top_posts(view: View) -> None:
    most, posts = min(len(view.whole.posts), MOST_TOP), view.ranking.posts
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        count = _how_many("Posts to show", most, f"top-{view.case.id}")
        with st.container(gap=None, key="legend"):
            st.html(export.RANKING.legend())
            st.popover("How to read this", type="tertiary").markdown(_HOW_TO_READ)
    with st.container():
        if all(post.logit <= 0 for post in posts):
            st.caption(
                "No post raises the score, so this order says little. The model can miss things."
            )
        for post in posts[:count]:
            _post(post, view)


def _all_posts(view: View) -> None:
    """A post that is left out keeps its place here, so the pages stay as they are."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input("Search the posts", **kept(f"search-{view.case.id}"))
        order = switch("Order", fresh_key("order"), ["In time order", "By attention"])
    found = {hit.post.index for hit in by_words(view.person.reading.posts, query, every=True)}
    every = view.whole.posts if order == "By attention" else in_time_order(view.whole.posts)
    posts = [post for post in every if post.index in found]
    st.caption(f"{len(posts):,} of {count_text(len(every))}, numbered by attention.")
    weighed = {post.index: post for post in view.ranking.posts}
    posts = [weighed.get(post.index, post) for post in posts]
    name = f"all-{view.case.id}-{hash((query, order))}"
    paged(posts, name, lambda post: _post(post, view, "all"), POSTS_A_PAGE)


def _timeline(view: View) -> None:
    ranking = view.ranking
    score, weights = timeline_panels(ranking)
    st.altair_chart(score, width="stretch", alt="The score after each post, in time order")
    st.altair_chart(weights, width="stretch", alt="Each post's share of the attention")
    st.caption(
        "Each point of the score uses all the posts up to then, so it does not fall quickly when "
        "someone's writing changes for the better. The shares add up to 100% for everyone."
    )


def _fewer_posts(view: View) -> None:
    ranking = view.ranking
    st.write(
        "If the top posts carry the evidence, a few of them give the same score as all of them. "
        "Mean pooling counts every post equally, so everyday posts water the evidence down."
    )
    count = _how_many("Use only the top posts", len(view.whole.posts), f"fewer-{view.case.id}")
    count = min(count, len(ranking.posts))
    with st.container(horizontal=True, gap="large"):
        for name, scores in zip(("attention", "mean pooling"), top_scores(ranking), strict=True):
            st.metric(f"Top {count:,}, with {name}", score_text(scores[count - 1]), width="content")
    st.altair_chart(
        top_posts_chart(ranking, count), width="stretch", alt="The score by number of top posts"
    )


def _how_many(label: str, most: int, key: str) -> int:
    if most == 1:
        return 1
    at_most(key, most)
    return st.slider(label, 1, most, min(TOP, most), width=320, **kept(key))


def _post(post: RankedPost, view: View, listing: str = "posts") -> None:
    """The whole post, its part in the score, and what can be done with it.

    A page that lists a post twice names each ``listing``.
    """
    case, name, place = view.case, view.case.ids[post.index], view.places[post.index]
    key, left_out = f"{listing}-{case.id}-{name}", post.index in view.left_out
    with st.container(border=True, gap="xxsmall", key=f"card-ranked-{key}"):
        if left_out:
            st.html(export.RANKING.left_out(post, place))
        else:
            st.html(export.RANKING.ranked(post, place, view.ranking.readable))
        with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
            icon = ":material/manage_search:"
            if pressed("Explain this post", f"explain-{key}", type="tertiary", icon=icon):
                page_state().explained += 1
                explain_post(post.text, case.id)
            st.button(
                "Count it again" if left_out else "Score without it",
                key=f"{'back' if left_out else 'leave'}-{key}",
                type="tertiary",
                icon=":material/visibility:" if left_out else ":material/visibility_off:",
                on_click=partial(_leave_out, view, post, out=not left_out),
                disabled=post.score_without is None,
            )
            st.space("stretch")
            note_box(view.person, view.person.reading.posts[post.index], (), key)


def _leave_out(view: View, post: RankedPost, *, out: bool) -> None:
    """The score may have scrolled out of sight, so a toast says where it moved."""
    view.case.on(view.case.ids[post.index]).left_out = out
    if out and post.score_without is not None and view.ranking.readable:
        st.toast(f"Without that post the score is {score_text(post.score_without)}.")
