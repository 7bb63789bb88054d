"""Corrections put on the pages of the publisher's own PDF."""
