id: reinforcements
title: Reinforcements
columns:
  - {id: unit, title: Unit}
  - {id: rule, title: Rule}
  - {id: turn, title: Turn, type: number}
  - {id: first-hex, title: From hex, type: hex}
  - {id: last-hex, title: To hex, type: hex}
rows:
  - {unit: Ozawa TF, rule: 13.1.2, turn: "?", first-hex: 1023, last-hex: 1030}
  - {unit: TG 38.1, rule: 13.3.4, turn: 10, first-hex: "?", last-hex: "?"}
