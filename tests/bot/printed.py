"""Reading a PDF as a viewer does."""

import pypdfium2


def texts(data):
    with pypdfium2.PdfDocument(data) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def images(data):
    """At 72 dots an inch, and with no smoothing."""
    sharp = dict.fromkeys(["no_smoothtext", "no_smoothpath"], True)
    with pypdfium2.PdfDocument(data) as document:
        return [page.render(**sharp).to_pil().convert("RGB") for page in document]


def text_spans(data):
    """How far left and right the text of each page reaches."""
    with pypdfium2.PdfDocument(data) as document:
        texts = [page.get_textpage() for page in document]
        boxes = [[text.get_rect(at) for at in range(text.count_rects())] for text in texts]
        return [(min(box[0] for box in page), max(box[2] for box in page)) for page in boxes]
