id: ict-card
title: Reaction with the ICT
kind: aid
variant: ict
text: |
  {{rule: ict; paragraph 1}}

  {{table: ict}}

  {{table: ict-modifiers}}

  {{table: ict-results}}

  **Patrol**

  {{rule: ict-patrol}}
