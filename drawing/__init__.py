"""A puzzle and its marks as one scene, and the back ends that show it.

`scene` turns a puzzle (`grid`) and `marks` into `shapes`, whose looks a `theme` gives. The back
ends `svg`, `pdf` and `raster` know only shapes. `terminal` is apart.
"""
