"""Saves and settings on disk."""
