format: 1
title: Imperial Sunset
credits: >-
  *Imperial Sunset* is published by Against the Odds. This unofficial digest restates what the
  publisher’s addenda of 10 March 2009 say about the game.
  Most entries give only the part of a rule that the addenda touch.
coverage: digest
not_rules: [TG 38.1]
editions:
  official: {}
  all-variants: {with: [engaged-fighters, damage-control, bonus-activations]}
