# A variant is a sheet whose changes are off unless an edition, or `--with fog`, asks for them.
title: Morning Fog
variant: fog
variants:
  fog:
    title: Morning Fog
    status: unofficial
    summary: Fog hampers attacks early in the game.
changes:
  - id: fog
    kind: optional
    add:
      id: 3.2
      title: Fog
      text: On the first two turns, subtract 1 from every attack roll (see 3.1).
