id: setup
title: Set-up Hexes
columns:
  - {id: unit, title: Unit}
  - {id: rule, title: Rule}
  - {id: hex, title: Hex, type: hex}
rows:
  - {unit: PT Boat, rule: 11.2, hex: 3308}
  - {unit: Force A, rule: 13.1.1, hex: "?"}
  - {unit: Force B, rule: 13.1.1, hex: "?"}
  - {unit: Force C, rule: 13.1.1, hex: "?"}
  - {unit: Shima Force, rule: 13.1.1, hex: "?"}
  - {unit: Reinforcement Force, rule: 13.1.1, hex: "?"}
  - {unit: Transport Group, rule: 13.1.1, hex: "?"}
  - {unit: Destroyer Div 21, rule: 13.1.1, hex: "?"}
