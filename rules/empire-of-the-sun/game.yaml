format: 1
title: Empire of the Sun
version: Rulebook v2.0
credits: >-
  *Empire of the Sun* is published by GMT Games. This unofficial digest covers only the reaction
  rules. Its variants restate an undated article, “The Intelligence Condition Table”, signed by
  Mark Simonitch.
coverage: digest
numbering: decimal
editions:
  official: {}
  all-variants: {with: [ict, ict-cards, ict-choice, special-reaction]}
