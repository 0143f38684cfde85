"""Figures as text and pictures, the same way in every command."""
