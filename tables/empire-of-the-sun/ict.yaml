id: ict
title: Intelligence Condition Table (ICT)
variant: ict
columns:
  - {id: roll, title: Modified roll, type: number}
  - {id: 1, title: Operations 1}
  - {id: 2, title: Operations 2}
  - {id: 3, title: Operations 3}
rows:
  - {roll: 0, 1: 1, 2: 2, 3: 3}
  - {roll: 1, 1: 1, 2: 2, 3: 3}
  - {roll: 2, 1: P, 2: 1, 3: 2}
  - {roll: 3, 1: P, 2: 1, 3: 2}
  - {roll: 4, 1: P, 2: P, 3: 1}
  - {roll: 5, 1: Surprise, 2: P, 3: 1}
  - {roll: 6, 1: Surprise, 2: Surprise, 3: P}
  - {roll: 7, 1: Surprise, 2: Surprise, 3: Surprise}
  - {roll: 8, 1: Surprise, 2: Surprise, 3: Surprise}
  - {roll: 9, 1: Surprise, 2: Surprise, 3: Surprise}
text: |
  Read a total below 0 as 0, and one above 9 as 9 (editor’s ruling).
