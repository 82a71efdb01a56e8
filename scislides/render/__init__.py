"""From a deck to a file. `make.make_slides` is the way in; docs/formats.md is the manual.

In the order of use: source and crop cut figures out of the PDF, talk joins them to the deck's text,
layout places both by measuring, and one file for each format draws the result.
"""
