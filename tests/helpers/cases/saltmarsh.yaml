# An invented book for the errata in saltmarsh.txt.
rules:
  - {id: 3.0, title: Movement, page: 3}
  - id: 3.1
    title: Marching
    page: 3
    text: |
      Infantry may move four hexes a turn. Cavalry may move six hexes. A unit must stop when it enters a marsh (see 3.4).

      Wagons keep to the roads. They may never be attacked by guns.
  - id: 3.2
    title: Forced March
    page: 3
    text: A forced march adds two hexes. However, the unit must then roll for stragglers. On a roll of 1-2 it loses one step.
  - id: 3.3
    title: Ferries
    page: 4
    text: |
      A ferry may carry any one of these:

      - one infantry unit;
      - two leaders;
      - one wagon, if the tide is in.
  - id: 3.4
    title: Marsh
    page: 4
    text: A unit in a marsh is **bogged**. It may not move west of the Long Dike until one of of its leaders rallies it.
  - {id: 4.0, title: Combat, page: 5}
  - id: 4.1
    title: Assaults
    page: 5
    text: |
      The attacker rolls one die. Add 1 if a leader is present, and subtract 2 if the defender is behind a dike. The attacker loses ties.

      Example: Three units attack across a dike and roll a 5. The result is 3.
  - id: 4.2
    title: Guns
    page: 6
    text: Guns have a range of 3 hexes. A gun that fires at 3 hexes hits only on a 6. Guns may not fire in fog.
  - id: 4.3
    title: Retreats
    page: 6
    text: |
      a. The loser retreats one hex toward the river.

      b. A unit that cannot retreat is captured. Its owner loses 2 Victory Points.

      c. Guns never retreat.
  - id: 5.1
    title: Set-up
    page: 7
    text: The Duke sets up in hex 0412 with the Royal Guard. Colonel Marrow sets up in Eastwick (0907) and moves first.
  - id: 5.2
    title: Reinforcements
    page: 7
    text: The Fen Levy arrives on turn 5 at the north edge. The Pikemen arrive on turn 8.
  - id: 5.3
    title: Victory
    page: 8
    text: The player who holds the mill wins.
