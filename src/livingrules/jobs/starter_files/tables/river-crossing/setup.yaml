# One table a file. Values stay as typed: 0204 keeps its zero.
id: setup
title: Set-up
columns:
  - {id: unit, title: Unit}            # the first column names the row
  - {id: side, title: Side}
  - {id: strength, title: Strength, type: number}
  - {id: hex, title: Hex, type: hex}   # a type is optional
rows:
  - {unit: Scouts, side: Blue, strength: 1, hex: 0204}
  - {unit: Grenadiers, side: Blue, strength: 3, hex: 0105}
  - {unit: Militia, side: Red, strength: 2, hex: 0604}
