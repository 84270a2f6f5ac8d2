import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import add_posts, expect, go_to, press, view

DISTRESS = "I keep restricting and I hate my body. <img src=x> ![x](/leak.png) $a$"
TABLE = f"person,date,text\n**Ann**,2024-01-05,{DISTRESS}\n**Ann**,2024-02-05,Lovely walk today\n"


def test_upload_read_explain_and_come_back(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    go_to(page, "Read a history")
    add_posts(page, {"posts.csv": TABLE.encode()})
    expect(page.locator(".pl-said").first).to_contain_text("I keep restricting")
    view(page, "Attention ranking")
    first = page.locator(".pl-post-text:visible").first
    expect(first).to_have_text(DISTRESS)
    expect(first.locator("mark").first).to_contain_text("restricting")
    expect(page.get_by_text("**Ann** · 2 posts")).to_be_visible()

    page.get_by_text("Timeline", exact=True).click()
    expect(page.locator(".vega-embed .marks, .vega-embed.marks")).to_have_count(2)
    page.get_by_role("button", name="Explain this post").first.click()
    expect(page.locator(".pl-card .pl-text")).to_have_text(DISTRESS)

    go_to(page, "Read a history")
    expect(first).to_have_text(DISTRESS)
    press(page, "Score without it")
    expect(first).to_have_text("Lovely walk today")
    assert not [url for url in asked if url.endswith(("leak.png", "/x"))]
