id: surface-combat
title: Surface Combat
kind: aid
corrections: card
text: |
  **Ships involved (8.3)**

  {{rule: 8.3; paragraph 2}}

  **Movement Segment (8.3.2)**

  {{rule: 8.3.2}}

  **Gunnery Segment (8.3.3)**

  {{rule: 8.3.3}}

  **Torpedo Combat Segment (8.3.6)**

  {{rule: 8.3.6; paragraph 2}}
