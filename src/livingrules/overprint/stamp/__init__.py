"""The errata, marked on the pages of the publisher’s own PDF."""
