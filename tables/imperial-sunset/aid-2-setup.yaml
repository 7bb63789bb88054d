id: setup-card
title: Set-up and Reinforcements
kind: aid
corrections: card
text: |
  This card lists only the entries that the addenda cover. Each applies where its rule does;
  for all other units, use the printed rules.

  {{column: left}}

  {{table: setup}}

  {{column: right}}

  **USN TF Limits (5.3)**

  {{rule: 5.3}}

  **Second Air Fleet (13.3.1)**

  {{rule: 13.3.1; paragraph 1}}

  {{column: both}}

  {{table: reinforcements}}
