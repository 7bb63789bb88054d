title: Choosing the System
source: From the commentary in Mark Simonitch’s article “The Intelligence Condition Table”.
variant: ict-choice
variants:
  ict-choice:
    title: ICT by Choice
    summary: For each card, the reacting player chooses between the ICT and the standard roll.
    requires: [ict]
changes:
  - id: card-by-card
    kind: optional
    rule: 6.25
    at: {paragraph: 1}
    was: instead of making the roll described here
    set: >-
      For each offensive card, the reacting player chooses before rolling: either the Intelligence
      Condition Table, or the all-or-nothing roll described here.
    ruling: >-
      The article offers this choice in its commentary, not among its rules, so it is a variant of
      its own here. It does not say how the ICT card rules work if the standard roll is chosen.
