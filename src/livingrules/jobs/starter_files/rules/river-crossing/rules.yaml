# The rules exactly as printed, mistakes and all: corrections go in errata/.
# A long book can be split over several files, such as 1-basics.yaml and 2-movement.yaml.
rules:
  - id: 1.0               # a chapter; 1.1 and 1.2 fall under it by their numbers
    title: Getting Started
  - id: 1.1
    title: Object of the Game
    # Text is Markdown. Rule numbers in it become links, and are checked.
    text: |
      Blue wins by moving two units across the river (see 2.2) within six turns. Otherwise, Red
      wins.
  - id: 1.2
    title: Set-up
    # Placeholders pull in a table or one of its cells, so each value is typed only once.
    text: |
      Place the units as shown. Blue moves first, starting with the Scouts in hex
      {{cell: setup; Scouts; hex}}.

      {{table: setup}}

  - id: 2.0
    title: Movement
  - id: 2.1
    title: Movement Points
    text: |
      Each unit has four movement points a turn. Entering a hex costs:

      - **Clear:** 1 point.
      - **Woods:** 2 points.
  - id: 2.2
    title: Crossing the River
    text: |
      A unit may cross only at a bridge or a ford. It must stop after crossing.

  - id: 3.0
    title: Combat
  - id: 3.1
    title: Attacks
    text: |
      After moving, each unit may attack one adjacent enemy.

      Roll a die and add the attacker's strength. On 7 or more, the defender retreats one hex.
