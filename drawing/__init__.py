"""A puzzle and its marks as one scene, and the back ends that show it."""
