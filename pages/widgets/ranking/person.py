"""One person: the score and what it means, then four ways to look at their posts."""

import math

import streamlit as st

from core.histories.report import skips
from core.ranking.rank import Ranking
from core.ranking.what_if import in_time_order, leave_out, top_scores
from core.reports.ranking.charts import timeline_panels, top_posts_chart
from core.reports.ranking.html import LEGEND, STYLE
from core.reports.ranking.wording import count_text, date_text, period, score_text
from pages.widgets.ranking.post import draw_post
from pages.widgets.ranking.state import Case
from pages.widgets.shared.review import review_person

TOP, MOST_TOP = 10, 30
POSTS_A_PAGE = 15
_HOW_TO_READ = (
    "**Attention** is a post's share of the model's reading. The shares add up to 100% for "
    "everyone, so even an unremarkable history has a top post, and a large share is not risk.\n\n"
    "**Contribution** is that share times the post's own evidence, in log-odds: above zero it "
    "points towards what the model looks for, and below zero away. The contributions and a "
    "fixed starting point add up exactly to the score's log-odds.\n\n"
    "**Read the post itself.** The shipped models go by subject and wording: a denial, or worry "
    "about someone else, can rank as high as a disclosure."
)


def draw_person(whole: Ranking, case: Case) -> None:
    ranking = leave_out(whole, case.left_out)
    st.html(f"<style>{STYLE}</style>")
    _summary(whole, ranking, case)
    views = {
        "Read first": _top_posts,
        "All posts": _all_posts,
        "Timeline": _timeline,
        "Score from fewer posts": _fewer_posts,
    }
    tabs = st.tabs(list(views), key="people_view", on_change="rerun")
    for tab, draw in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                draw(ranking, case)
    review_person(case.key, ranking, st.session_state.get(f"people_top_{case.key}", TOP))


def _summary(whole: Ranking, ranking: Ranking, case: Case) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", gap="large"):
            st.metric(
                "Score, from 0 to 1",
                score_text(ranking.score),
                f"{ranking.score - whole.score:+.2f}" if case.left_out else None,
                delta_color="off",
                delta_description=f"from {score_text(whole.score)}" if case.left_out else None,
                width="content",
            )
            with st.container(gap="xsmall"):
                st.text(f"{whole.person} · {period(whole)} · {skips(whole.skipped)}")
                st.text(whole.meaning)
        if case.left_out:
            _left_out(whole, case)


def _left_out(whole: Ranking, case: Case) -> None:
    """Posts that are left out stay readable."""
    with st.expander(f"{count_text(len(case.left_out))} left out of the score"):
        for post in in_time_order([post for post in whole.posts if post.index in case.left_out]):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{date_text(post.date)}: {post.text}", width="stretch")
                st.button(
                    "Put it back",
                    key=f"people_back_{case.key}_{post.index}",
                    on_click=case.left_out.discard,
                    args=(post.index,),
                )


def _top_posts(ranking: Ranking, case: Case) -> None:
    most = min(len(ranking.posts), MOST_TOP)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        count = _how_many("Posts to read first", most, f"people_top_{case.key}")
        _legend()
    if all(post.logit <= 0 for post in ranking.posts):
        st.caption("Every post points away. The order shows only where the model looked most.")
    for place, post in enumerate(ranking.posts[:count], 1):
        draw_post(post, place, case)


def _all_posts(ranking: Ranking, case: Case) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            "Search the posts", key=f"people_search_{case.key}", persist_state="session"
        )
        order = st.segmented_control(
            "Order",
            ["In time order", "By attention"],
            default="In time order",
            required=True,
            key="people_order",
        )
    words = query.casefold().replace("’", "'").split()
    posts = [
        post
        for post in (ranking.posts if order == "By attention" else in_time_order(ranking.posts))
        if all(word in post.text.casefold().replace("’", "'") for word in words)
    ]
    st.caption(f"{len(posts):,} of {count_text(len(ranking.posts))}, numbered by attention.")
    pages, page = math.ceil(len(posts) / POSTS_A_PAGE), 1
    if pages > 1:
        page = st.pagination(pages, key=f"people_page_{case.key}_{hash((query, order, pages))}")
    if posts:
        _legend()
    places = {post.index: place for place, post in enumerate(ranking.posts, 1)}
    for post in posts[(page - 1) * POSTS_A_PAGE : page * POSTS_A_PAGE]:
        draw_post(post, places[post.index], case)


def _timeline(ranking: Ranking, case: Case) -> None:
    if len(ranking.posts) == 1:
        st.info("A timeline needs at least two posts.")
        return
    score, weights = timeline_panels(ranking)
    st.altair_chart(score, width="stretch", alt="The score after each post, in time order")
    st.altair_chart(weights, width="stretch", alt="Each post's share of the attention")
    st.caption(
        "Each point of the score uses all the posts up to then, so it does not fall quickly when "
        "someone's writing changes for the better. The shares add up to 100% for everyone."
    )


def _fewer_posts(ranking: Ranking, case: Case) -> None:
    if len(ranking.posts) == 1:
        st.info("There is only one post, so there is nothing to compare.")
        return
    st.write(
        "If the top posts carry the evidence, a few of them give the same score as all of them. "
        "Mean pooling counts every post equally, so everyday posts water the evidence down."
    )
    count = _how_many("Use only the top posts", len(ranking.posts), f"people_fewer_{case.key}")
    with st.container(horizontal=True, gap="large"):
        for name, scores in zip(("attention", "mean pooling"), top_scores(ranking), strict=True):
            st.metric(f"Top {count:,}, with {name}", score_text(scores[count - 1]), width="content")
    st.altair_chart(
        top_posts_chart(ranking, count), width="stretch", alt="The score by number of top posts"
    )


def _how_many(label: str, most: int, key: str) -> int:
    if most == 1:
        return 1
    if st.session_state.get(key, 0) > most:  # posts have been left out since
        st.session_state[key] = most
    st.session_state.setdefault(key, min(TOP, most))
    return st.slider(label, 1, most, key=key, width=320, persist_state="session")


def _legend() -> None:
    with st.container(gap=None):
        st.html(LEGEND)
        st.popover("How to read the figures", type="tertiary").markdown(_HOW_TO_READ)
