"""What the publisher printed with each grid: its title, its level and the page's running head.

In a `sheet` of the grids' surroundings, `lines` and `stars` find the print, and `words` reads it.
`phrases` joins the words, and `captions` chooses among those, with `names` and `levels`.
"""
