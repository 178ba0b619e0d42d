"""Opening the pages of a long document in any order."""

from contextlib import closing

from reportlab.pdfgen.canvas import Canvas

from puzzlelens.vision.picture.document import PAGES_PER_OPENING, open_document


def test_every_page_of_a_long_pdf_is_itself(tmp_path):
    pages = range(1, 2 * PAGES_PER_OPENING + 3)
    canvas = Canvas(str(tmp_path / "long.pdf"))
    for page in pages:
        canvas.drawString(99, 99, f"page {page}")
        canvas.showPage()
    canvas.save()
    with closing(open_document(tmp_path / "long.pdf")) as document:
        assert document.pages == len(pages)
        for page in reversed(pages):
            assert [word.text for word in document.picture(page).words()] == ["page", str(page)]
