"""Makes PDFs. A job becomes a `Document`, which is plain data, and Typst sets that with the files in templates/."""
