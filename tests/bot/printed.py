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
