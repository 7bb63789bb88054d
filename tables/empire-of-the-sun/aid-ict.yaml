id: ict-card
title: Reaction with the ICT
kind: aid
variant: ict
corrections: card
text: |
  {{rule: ict; paragraph 1}}

  {{column: left}}

  {{table: ict; chart}}

  {{table: ict; odds}}

  {{column: right}}

  {{table: ict; modifiers}}

  {{table: ict; results}}

  {{column: both}}

  **Patrol**

  {{rule: ict-patrol}}
