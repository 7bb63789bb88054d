id: ict-modifiers
title: ICT Modifiers
variant: ict
columns:
  - {id: condition, title: Condition}
  - {id: drm, title: DRM, type: modifier}
rows:
  - {condition: The Allied player is rolling, drm: −2}
  - {condition: The offensive card was played as an event, drm: −2}
  - condition: Any attacking unit moved into, through or out of the reacting side’s air ZOI
    drm: −2
