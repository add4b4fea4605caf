"""Lays files and variants over one another."""
