# One file for each published sheet. Sheets apply in order of date.
title: First Errata
date: 2025-06-01
changes:
  # Quoted words must be in the rule exactly once, or the build stops and says why.
  - id: movement-points
    why: With four points, Blue could not reach the far ford in time.
    rule: 2.1
    replace: four
    with: five

  # `at` narrows a change to a paragraph, a sentence or a list item.
  - id: fords
    rule: 2.2
    at: {sentence: last}
    insert: at a ford
    after: crossing

  # One cell. Rule 1.2 and the player aid both follow. `was` guards against a slip.
  - id: scouts-hex
    table: setup
    row: Scouts
    column: hex
    was: 0204
    set: 0304

  # A note prints under the rule and leaves its text alone.
  - id: across-the-river
    kind: clarification
    rule: 3.1
    note: Units on opposite banks are adjacent only at a bridge or a ford.

  # A new rule finds its place by its number.
  - id: stacking
    kind: addition
    add: {id: 2.3, title: Stacking, text: Only one unit may end its move in a hex.}
