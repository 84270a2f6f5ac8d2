import pytest

expect = pytest.importorskip("playwright.sync_api").expect

DISTRESS = "I keep restricting and I hate my body. <img src=x> ![x](/leak.png) $a$"
TABLE = f"person,date,text\n**Ann**,2024-01-05,{DISTRESS}\n**Ann**,2024-02-05,Lovely walk today\n"


def test_upload_read_explain_and_come_back(page, server):
    expect.set_options(timeout=60_000)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.get_by_role("link", name="Read a history").click()
    page.get_by_text("Upload files").click()
    file = {"name": "posts.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Add these posts as a new person").click()
    expect(page.locator(".pl-said").first).to_contain_text("I keep restricting")
    page.get_by_role("tab", name="Attention ranking").click()
    first = page.locator(".pl-post-text:visible").first
    expect(first).to_have_text(DISTRESS)
    expect(first.locator("mark").first).to_contain_text("restricting")
    expect(page.get_by_text("**Ann** · 2 posts")).to_be_visible()

    page.get_by_text("Timeline", exact=True).click()
    expect(page.locator(".vega-embed .marks, .vega-embed.marks")).to_have_count(2)
    page.get_by_role("button", name="Explain this post").first.click()
    expect(page.locator(".pl-card .pl-text")).to_have_text(DISTRESS)

    page.get_by_role("link", name="Read a history").click()
    expect(first).to_have_text(DISTRESS)
    page.get_by_role("button", name="Score without it").first.click()
    expect(first).to_have_text("Lovely walk today")
    assert not [url for url in asked if url.endswith(("leak.png", "/x"))]
