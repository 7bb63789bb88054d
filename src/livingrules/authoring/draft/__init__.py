"""`draft`: turns a published errata sheet into patches, in three stages: split, parse and match."""
