"""Puzzles as text: files to read and write, and the terminal grid."""
