"""A whole path as a lesson: `frames` is its pictures, and `page` and `files` what they go into."""
