id: damage-control-modifiers
title: Damage Control Modifiers
variant: damage-control
columns:
  - {id: cause, title: Cause of the damage}
  - {id: drm, title: DRM, type: modifier}
rows:
  - {cause: Kamikaze attack, drm: +1}
  - {cause: "Any air attack, Kamikaze included, on a carrier of any type", drm: +1}
  - cause: Torpedo or submarine attack (but not PT boats) on a destroyer or any cruiser
    drm: +1
  - {cause: Battleship attack on a naval unit that is not a battleship, drm: +1}
  - {cause: Attack by Yamato or Musashi, drm: +1}
  - {cause: Enemy naval unit 6 to 10 columns away, drm: +1}
  - {cause: Enemy naval unit 5 or fewer columns away, drm: +2}
text: Count columns on the Naval Battle Board.
