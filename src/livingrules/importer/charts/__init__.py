"""The charts of a rulebook or player aid, as tables that errata can reach."""
