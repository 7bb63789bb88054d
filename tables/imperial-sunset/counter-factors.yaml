id: counter-factors
title: Counter Factors
kind: counters
whole: no  # the addenda give only these fields, and neither size nor colour
columns:
  - {id: unit, title: Name}
  - {id: type, title: Type}
  - {id: face, title: Side of counter, names: face}
  - {id: mf, title: MF, type: factors}
rows:
  - {unit: Ryuho, type: CVL, face: "?", mf: 4/5}
  - {unit: Haruna, type: BB, face: Fired, mf: 4/6}
  - {unit: Taffy 1/2, type: CVE, face: Fired, mf: 3/4}
  - {unit: Taffy 2/2, type: CVE, face: Fired, mf: 3/4}
  - {unit: Taffy 3/2, type: CVE, face: Fired, mf: 3/4}
