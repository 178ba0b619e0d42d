"""`report.html`, opened from its folder."""

from pathlib import Path

from playwright.sync_api import expect
from shelves import Reader, save_book


def test_the_filter_keeps_its_counts_true_and_only_a_plain_link_shows_solutions(
    users, run, monkeypatch
):
    Reader().install(monkeypatch)
    save_book("in/spring.tif", 0, 1)
    save_book("in/winter.tif", 2)
    run("digitize", "in", "-o", "out")
    with users["desktop"].page.context.browser.new_page() as page:
        page.goto(Path("out/report.html").resolve().as_uri())
        assert set(page.locator("article a").all_inner_texts()) == {
            "Show the page with its solutions"
        }
        for words, count in (("winter", "2 of 6"), ("", "6")):
            page.get_by_label("Filter").fill(words)
            expect(page.locator("nav a, h2")).to_have_text([f"Puzzles ({count})"] * 2)
        page.get_by_label("Filter").fill("autumn")
        expect(page.get_by_text("Nothing matches")).to_be_visible()
        expect(page.get_by_role("heading", level=2)).to_have_count(0)
