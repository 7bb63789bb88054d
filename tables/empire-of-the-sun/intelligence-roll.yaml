id: intelligence-roll
title: Standard Intelligence Roll
kind: dice
die: 0-9
inputs:
  - {id: ops, title: Ops, values: 1-3}
  - {id: allied, title: Allies react, values: [no, yes], default: no}
  - {id: event, title: Event, values: [no, yes], default: no}
  - {id: zoi, title: Moved in the reacting side’s air ZOI, values: [yes, no]}
bands:
  - {id: Intercept, when: total <= ops + 2 * allied + 2 * event}
  - {id: Surprise, when: total > ops + 2 * allied + 2 * event}
modifiers:
  - id: zoi
    when: zoi
    add: −2
    text: The attacker moved into, through or out of the reacting side’s air ZOI
overrides:
  - {id: nine, when: roll = 9, result: Surprise, text: On an unmodified 9}
results:
  - {id: Intercept, colour: green, text: The reacting player may move (see 6.26).}
  - {id: Surprise, colour: red, text: No reaction (see 8.2D).}
text: For the typical intelligence values. Where a card prints another, use that.
