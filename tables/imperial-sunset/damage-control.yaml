id: damage-control
title: Damage Control Table
kind: dice
variant: damage-control
die: 1-10
# The addenda give no limits for the PF or the range; these only bound what can be looked up.
inputs:
  - {id: pf, title: PF, values: 1-16}
  - {id: target, title: Ship hit, values: [battleship, carrier, cruiser, destroyer, other]}
  - {id: attack, title: Attack, values: [air, kamikaze, guns, torpedo, submarine, pt-boat]}
  - {id: attacker, title: Attacker, values: [yamato, musashi, battleship, other]}
  - {id: range, title: Columns away, values: 0-20}
bands:
  - {id: None, when: total < ceil(pf / 2), text: Below half the PF (round the half up)}
  - {id: One hit, when: pf / 2 < total < pf, text: Above half the PF but below the PF}
  - {id: All hits, when: pf <= total <= 10, text: From the PF up to 10}
  - {id: Catastrophic, when: total > 10 and total > pf, text: Above both 10 and the PF}
modifiers:
  - {id: kamikaze, when: attack = kamikaze, add: +1, text: Kamikaze attack}
  - id: carrier
    when: target = carrier and attack in (air, kamikaze)
    add: +1
    text: Any air attack, Kamikaze included, on a carrier of any type
  - id: torpedo
    when: target in (cruiser, destroyer) and attack in (torpedo, submarine)
    add: +1
    text: Torpedo or submarine attack (but not PT boats) on a destroyer or any cruiser
  - id: battleship
    when: attacker in (yamato, musashi, battleship) and target != battleship
    unless: attack in (air, kamikaze, submarine, pt-boat)
    add: +1
    text: Battleship attack on a naval unit that is not a battleship
  - id: yamato
    when: attacker in (yamato, musashi)
    unless: attack in (air, kamikaze, submarine, pt-boat)
    add: +1
    text: Attack by Yamato or Musashi
  - id: short-range
    when: range <= 5
    unless: attack in (air, kamikaze)
    add: +2
    group: range
    text: Enemy naval unit 5 or fewer columns away
  - id: long-range
    when: 6 <= range <= 10
    unless: attack in (air, kamikaze)
    add: +1
    group: range
    text: Enemy naval unit 6 to 10 columns away
overrides:
  - id: battleship
    when: target = battleship and total > 10 and pf < total < pf + 3
    result: All hits
    text: In place of Catastrophic for a BB, unless the total beats its PF by 3 or more
results:
  - {id: None, colour: green, text: Mark nothing off the log.}
  - {id: One hit, colour: yellow, text: Mark off one hit; ignore the rest.}
  - {id: All hits, colour: orange, text: Mark off every hit scored.}
  - {id: Catastrophic, colour: red, text: Mark off half the spaces left (round up).}
holes:
  - id: half
    when: total = pf / 2
    text: The variant gives no result for exactly half the PF. Agree on one before play.
  - id: equal
    when: total = pf and pf > 10
    text: Nor does it for a total equal to a PF of 11 or more.
text: Count columns on the Naval Battle Board.
