id: counter-names
title: Counter Names
columns:
  - {id: unit, title: Name}
  - {id: navy, title: Navy}
rows:
  - {unit: St. Louis, navy: USN}
  - {unit: Gambler Bay, navy: USN}
  - {unit: Entrepid, navy: USN}
  - {unit: Dakota, navy: USN}
