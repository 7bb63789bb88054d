id: setup-card
title: Set-up and Reinforcements
kind: aid
text: |
  This card lists only the entries that the addenda cover. Each applies where its rule does;
  for all other units, use the printed rules.

  {{table: setup}}

  {{table: reinforcements}}

  **USN TF Limits (5.3)**

  {{rule: 5.3}}

  **Second Air Fleet (13.3.1)**

  {{rule: 13.3.1; paragraph 1}}
