id: damage-control-card
title: Damage Control
kind: aid
variant: damage-control
orientation: landscape
corrections: card
text: |
  {{column: left}}

  {{table: damage-control; chart}}

  {{column: right}}

  **Procedure (14.7)**

  {{rule: 14.7; paragraph 1}}

  {{table: damage-control; modifiers}}

  {{table: damage-control; results}}

  *Editor’s note:* the variant does not name the die; ten sides is a guess. See the rulings at 14.7.
