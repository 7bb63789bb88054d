id: counter-names
title: Counter Names
kind: counters
whole: no  # the addenda give only these fields, and neither size nor colour
columns:
  - {id: unit, title: Name}
  - {id: navy, title: Navy, names: side}
rows:
  - {unit: St. Louis, navy: USN}
  - {unit: Gambler Bay, navy: USN}
  - {unit: Entrepid, navy: USN}
  - {unit: Dakota, navy: USN}
