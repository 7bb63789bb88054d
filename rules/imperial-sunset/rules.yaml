# The printed rules as far as the addenda reveal them, mistakes included. Corrections belong in
# errata/. A rule has no title here where the addenda give none.
rules:
  - id: sample-unit
    title: Sample Naval Unit
    text: |
      Naval units have a Protection Factor (PF). {{gap: diagram}}
  - id: 4.3
    text: "{{gap: whole rule}}"
  - id: 5.3
    title: USN TF Limits
    text: |
      The USN starts the game with nine Active TFs. TG 38.1 is one of them.
  - id: 6.2.3
    text: |
      An attack on a TF by 4 air units imposes a −1 Movement penalty. {{gap: details}}
  - id: 6.5.3
    title: USN Aircraft Exhaustion
    text: |
      {{gap: first sentence}}. {{gap: second sentence onward}}
  - id: 6.5.4
    title: CAP
    text: |
      An air unit on CAP is placed in an Exhausted box.
  - id: 6.5.9
    title: Japanese Air Fleets
    text: |
      This rule refers to the area west of the 2500 hex row. {{gap: details}}
  - id: 7.2
    title: IJN Detection
    text: |
      Detection is decided by a DR on the IJN Detection Results table. {{gap: procedure}}
  - id: 8.0
    text: "{{gap: whole rule}}"
  - id: 8.3
    title: Surface Combat
    text: |
      {{gap: first paragraph}}

      {{gap: first sentence}}. {{gap: start of the second sentence of paragraph 2}} are
      {{gap: rest of the sentence}}.
  - id: 8.3.1
    title: Deployment for Surface Combat
    text: "{{gap: procedure}}"
  - id: 8.3.2
    title: Movement Segment
    text: |
      To show that a ship has moved, give it a “Moved” marker.
  - id: 8.3.3
    title: Gunnery Segment
    text: |
      To show that a ship has fired, give it a “Fired” marker.
  - id: 8.3.6
    title: Torpedo Combat Segment
    text: |
      {{gap: procedure}}

      **IJN units** (last line): Each area beyond seven takes 1 off the die roll.
  - id: 10.2
    title: Submarine Deployment
    text: |
      {{gap: first paragraph}}

      {{gap: placement restrictions for each DR}}
  - id: 10.4
    title: Japanese Submarine Attack
    text: |
      The Japanese player modifies the DR by −2.
  - id: 11.2
    title: PT Boats
    text: |
      The PT Boat unit sets up in hex {{cell: setup; PT Boat; hex}}.
  - id: 12.1
    title: Japanese VP Awards
    text: |
      Damaged ships count toward VP awards. {{gap: list of awards}}
  - id: 13.1.1
    title: Japanese Set Up
    text: |
      The Japanese TFs start in these hexes:

      - *Force A:* {{cell: setup; Force A; hex}}
      - *Force B:* {{cell: setup; Force B; hex}}
      - *Force C:* {{cell: setup; Force C; hex}}
      - *Shima Force:* {{cell: setup; Shima Force; hex}}
      - *Reinforcement Force:* {{cell: setup; Reinforcement Force; hex}}
      - *Transport Group:* {{cell: setup; Transport Group; hex}}
      - *Destroyer Div 21:* {{cell: setup; Destroyer Div 21; hex}}
  - id: 13.1.2
    title: Japanese Reinforcements
    text: |
      The *Ozawa TF* enters at any hex from {{cell: reinforcements; Ozawa TF; first-hex}} to
      {{cell: reinforcements; Ozawa TF; last-hex}} inclusive.
  - id: 13.3.1
    title: Japanese Set Up
    text: |
      The Second Air Fleet has seven F units, of which four start in its Ready Box.

      {{gap: other units}}
  - id: 13.3.4
    title: US Reinforcement
    text: |
      TG 38.1 arrives on turn {{cell: reinforcements; TG 38.1; turn}}.
