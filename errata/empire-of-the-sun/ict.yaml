title: The Intelligence Condition Table
source: An undated optional-rule article signed by Mark Simonitch.
variant: ict
variants:
  ict:
    title: Intelligence Condition Table
    summary: A table of graded reactions replaces the all-or-nothing intelligence roll.
changes:
  - id: use-the-table
    kind: optional
    rule: 6.25
    prepend: Roll on the Intelligence Condition Table instead of making the roll described here.
    as: paragraph

  - id: table
    kind: optional
    after: 6.2
    add:
      id: ict
      title: Rolling on the ICT
      text: |
        The reacting player rolls one ten-sided die (0 to 9), adds every modifier that applies, and reads the
        column for the Operations value of the offensive card. A roll of 9 does not fail
        automatically: modifiers can turn it into a reaction.

        {{table: ict}}
    ruling: |
      The article has no row for a total below 0 or above 9. Use the nearest row.

      Its claim of 30% fewer surprises means percentage points. With no ICT modifier, the chance
      of surprise falls from 80 to 50% in column 1, from 70 to 40% in column 2, and from 60 to 30%
      in column 3. The difference shrinks under large modifiers.

      It sets its three modifiers out like a bulleted list. Each dash is a minus sign, as its
      worked example, which totals −9, confirms.

  - id: patrol
    kind: optional
    add:
      id: ict-patrol
      parent: ict
      title: Patrol
      text: |
        On a P result, the reacting player may activate one HQ in range. It activates air units
        up to its Efficiency Rating, with nothing added: a rating of 1 activates one unit. These
        units cannot move, either before or after the battle, so they take part only if the battle
        hex is within their normal range.

  - id: first-strike
    kind: optional
    rule: 8.2D
    note: >-
      The ICT calls the attacker’s right to apply hits first “First Strike”. This rule applies
      on a Surprise result, but not on a Patrol.
