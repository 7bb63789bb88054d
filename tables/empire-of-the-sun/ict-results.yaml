id: ict-results
title: ICT Results
variant: ict
columns:
  - {id: result, title: Result}
  - {id: effect, title: Effect}
rows:
  - {result: 3, effect: React with an Operations value of 3.}
  - {result: 2, effect: React with an Operations value of 2.}
  - {result: 1, effect: React with an Operations value of 1.}
  - result: P
    effect: >-
      Patrol. No unit moves, but air units in normal range may take part. The attacker gains
      neither the surprise modifier nor First Strike.
  - result: Surprise
    effect: >-
      No reaction of any kind. The attacker gains +3 on the Air/Naval CRT, and First Strike (8.2D).
