"""Pixels to puzzle, and marks back onto pixels.

`read.py` takes a picture and `Settings` through the stages, to a `Reading` of each grid:

    picture/    a file as pixels, and pixels as a file
    grid/       where each grid lies, as a mesh
    evidence/   what its cells and edges seem to hold, as probabilities
    interpret/  the likeliest puzzle under the rules, and its doubts
    overlay/    marks drawn back onto the picture
    titles/     the words printed with a grid

A stage imports only those above it here, and `networks/`. This file imports nothing, so that a
typed puzzle never waits for OpenCV.
"""
