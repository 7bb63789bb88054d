id: ict-card
title: Reaction with the ICT
kind: aid
variant: ict
text: |
  {{rule: ict; paragraph 1}}

  {{table: ict}}

  **Patrol**

  {{rule: ict-patrol}}
