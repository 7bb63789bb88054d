id: ict
title: Intelligence Condition Table (ICT)
kind: dice
variant: ict
die: 0-9
compare: intelligence-roll
inputs:
  - {id: ops, title: Operations value, values: 1-3}
  - {id: allied, title: The Allies are reacting, values: [yes, no]}
  - {id: event, title: Played as an event, values: [yes, no]}
  - {id: zoi, title: Moved in the reacting side’s air ZOI, values: [yes, no]}
column: ops
columns:
  - {id: roll, title: Modified roll}
  - {id: 1, title: Ops 1}
  - {id: 2, title: Ops 2}
  - {id: 3, title: Ops 3}
rows:
  - {roll: 0, 1: 1, 2: 2, 3: 3}
  - {roll: 1, 1: 1, 2: 2, 3: 3}
  - {roll: 2, 1: P, 2: 1, 3: 2}
  - {roll: 3, 1: P, 2: 1, 3: 2}
  - {roll: 4, 1: P, 2: P, 3: 1}
  - {roll: 5, 1: Surprise, 2: P, 3: 1}
  - {roll: 6, 1: Surprise, 2: Surprise, 3: P}
  - {roll: 7, 1: Surprise, 2: Surprise, 3: Surprise}
  - {roll: 8, 1: Surprise, 2: Surprise, 3: Surprise}
  - {roll: 9, 1: Surprise, 2: Surprise, 3: Surprise}
modifiers:
  - {id: allied, when: allied, add: −2, text: The Allied player is rolling}
  - {id: event, when: event, add: −2, text: The offensive card was played as an event}
  - id: zoi
    when: zoi
    add: −2
    text: Any attacking unit moved into, through or out of the reacting side’s air ZOI
results:
  - {id: 3, colour: green, text: React with an Operations value of 3.}
  - {id: 2, colour: lime, text: React with an Operations value of 2.}
  - {id: 1, colour: yellow, text: React with an Operations value of 1.}
  - id: P
    colour: orange
    text: >-
      Patrol. No unit moves, but air units in normal range may take part. The attacker gains
      neither the surprise modifier nor First Strike.
  - id: Surprise
    colour: red
    text: >-
      No reaction of any kind. The attacker gains +3 on the Air/Naval CRT, and First Strike (8.2D).
