"""Whole tasks, built from vision, formats and the engine."""
