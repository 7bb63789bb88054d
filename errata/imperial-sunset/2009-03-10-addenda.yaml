# One change for each item of the addenda, in their order and in this project's words.
title: Addenda
date: 2009-03-10
source: Published by Against the Odds.
variants:
  engaged-fighters:
    title: Engaged Fighters
    status: official
    summary: Fighters engaged by CAP do not count toward a TF’s Movement penalty.
  damage-control:
    title: Damage Control
    status: unofficial
    summary: A roll against a ship’s Protection Factor can cancel, reduce or worsen its hits.
  bonus-activations:
    title: Bonus Activations
    status: unofficial
    summary: The USN and IJN Activation Markers each grant an extra move.
changes:
  # The rules

  - id: rounding
    kind: addition
    add:
      id: 2.3.4
      title: Rounding Convention
      text: Whenever you halve a quantity, round down, to a minimum of 1.

  - id: usn-tf-limit
    rule: 5.3
    edits:
      - {replace: nine, with: eight}
      - {at: {sentence: 2}, was: TG 38.1, remove: true}
      - note: TG 38.1 is not in play at the start. It arrives as a reinforcement (see 13.3.4).

  - id: activation-markers
    kind: clarification
    rule: 5.3
    note: An unofficial variant, 14.8, covers the USN and IJN Activation Markers.
    ruling: >-
      The addenda have two entries numbered 5.3. The second, headed US Activation Markers, only
      points to the variant, so it changes nothing here.

  - id: engaged-fighters
    kind: optional
    variant: engaged-fighters
    rule: 6.2.3
    append: Attacking Fighter units that were engaged by CAP do not count toward those 4 air units.
    as: paragraph
    ruling: >-
      The addenda say “friendly” CAP, read here as friendly to the TF under attack. They number
      this option 6.2.3 without saying whether the penalty itself is printed under that number.

  - id: aircraft-exhaustion
    rule: 6.5.3
    at: {sentence: 1}
    was: "{{gap: first sentence}}"
    remove: true
    ruling: The addenda do not quote the deleted sentence.

  - id: cap-exhaustion
    kind: clarification
    rule: 6.5.4
    replace: placed in an Exhausted box
    with: turned over to its Exhausted side
    ruling: >-
      The addenda call this a clarification, but it contradicts the printed rule, so the text
      has been changed.

  - id: air-fleets
    rule: 6.5.9
    edits:
      - {replace: west, with: north}
      - note: The map’s legend and its Japanese Air Fleet indicators are right as printed.

  - id: ijn-detection
    kind: clarification
    rule: 7.2
    note: >-
      Against a TF that is already Detected, a DR of 1–4 means No Detection, and that TF becomes
      undetected.

  - id: protection-factor
    kind: clarification
    why: In playtesting the PF was subtracted from the attack factor, until that rule was dropped.
    rule: [sample-unit, 8.0]
    note: The Protection Factor (PF) of naval units plays no part in the game.
    ruling: That holds for the standard rules. The unofficial variant 14.7 does use the PF.

  - id: surface-combat-ships
    rule: 8.3
    at: {paragraph: 2, sentence: 2}
    replace: "{{gap: start of the second sentence of paragraph 2}}"
    with: >-
      All the active TF’s ships, and all those of one detected enemy TF in its hex (the active
      player picks which),
    ruling: >-
      The addenda give only the new start of this sentence, not its old wording or its ending.

  - id: deployment-facing
    kind: clarification
    rule: 8.3.1
    note: >-
      Once the Japanese ships have deployed, and before the first battle round, turn the US units
      face up (unfired).

  - id: moved-markers
    why: The “Moved” markers are a leftover from playtesting; the game has none.
    rule: 8.3.2
    replace: give it a “Moved” marker
    with: rotate it by 90 or 180 degrees

  - id: fired-markers
    why: The “Fired” markers are a leftover from playtesting; the game has none.
    rule: 8.3.3
    replace: give it a “Fired” marker
    with: flip it to its Fired Mode side

  - id: torpedo-range
    rule: 8.3.6
    at: {item: IJN units}
    replace: seven
    with: six
    ruling: >-
      The addenda correct the “last line” under IJN units. That is a line of the printed page,
      taken here to be the closing sentence.

  - id: submarine-deployment
    kind: change
    rule: 10.2
    at: {paragraph: 1}
    was: "{{gap: first paragraph}}"
    set: >-
      Mix all the Submarine Detection markers face down, and draw at random as many as the DR
      made under 10.1. The players take turns placing them. For each marker, make a DR to find
      which of the restrictions below applies. Place the markers without looking at their hidden
      sides.
    ruling: The addenda do not quote the old paragraph; the new one is taken to replace all of it.

  - id: submarine-attack
    rule: 10.4
    replace: −2
    with: −1

  - id: pt-boat-hex
    table: setup
    row: PT Boat
    column: hex
    was: 3308
    set: 3521

  - id: damaged-ship
    kind: clarification
    rule: 12.1
    note: >-
      For VPs, a ship counts as damaged once 50% or more of the hits on its damage roster are
      marked off.

  - id: japanese-setup
    edits:
      - {table: setup, row: [Force A, Force B], column: hex, was: "?", set: 3009}
      - {table: setup, row: Force C, column: hex, was: "?", set: 4010}
      - {table: setup, row: Shima Force, column: hex, was: "?", set: 3410}
      - {table: setup, row: Reinforcement Force, column: hex, was: "?", set: 2612}
      - {table: setup, row: Transport Group, column: hex, was: "?", set: 4120}
      - {table: setup, row: Destroyer Div 21, column: hex, was: "?", set: 2612}
      - {rule: 13.1.1, note: The hexes in the printed rule belong to the playtest map.}
    ruling: The addenda do not list the printed hexes of the Japanese TFs, only the right ones.

  - id: ozawa-entry
    table: reinforcements
    edits:
      - {row: Ozawa TF, column: first-hex, was: 1023, set: 1015}
      - {row: Ozawa TF, column: last-hex, was: 1030, set: 1028}

  - id: second-air-fleet
    rule: 13.3.1
    edits:
      - {replace: seven, with: six}
      - {replace: four, with: three}

  - id: us-reinforcement-turn
    table: reinforcements
    row: TG 38.1
    column: turn
    was: 10
    set: 14

  # The player aid. It takes its text from 8.3, which `surface-combat-ships` corrects.

  - id: surface-combat-aid
    table: surface-combat
    note: >-
      On the printed Surface Combat chart, change the start of the first sentence to match the new
      wording of 8.3.
    ruling: The addenda do not quote the chart’s old wording, so this card follows the rules.

  # The map

  - id: shoals
    kind: clarification
    component: Map
    where: Shoals
    note: Shoals on a hexside block movement across it, for example from 3722 to 3723.

  # The counters

  - {id: st-lo, kind: typo, table: counter-names, row: St. Louis, column: unit, set: St. Lo}
  - {id: gambier-bay, kind: typo, table: counter-names, row: Gambler Bay, column: unit, set: Gambier Bay}
  - {id: intrepid, kind: typo, table: counter-names, row: Entrepid, column: unit, set: Intrepid}

  - id: south-dakota
    kind: clarification
    table: counter-names
    row: Dakota
    note: This BB counter stands for the *South Dakota*.
    ruling: “Dakota” is a short form, not a misprint, so the name is left as printed.

  - id: ryuho-mf
    table: counter-factors
    row: Ryuho
    column: mf
    was: 4/5
    set: 3/4
    ruling: The addenda do not say which side of the *Ryuho* counter is wrong; check both.

  - id: haruna-mf
    table: counter-factors
    row: Haruna
    column: mf
    was: 4/6
    set: 3/4

  - id: taffy-mf
    table: counter-factors
    row: [Taffy 1/2, Taffy 2/2, Taffy 3/2]
    column: mf
    was: 3/4
    set: 2/3
    ruling: The figures after “Taffy” are read as the names of three USN counters, not as factors.

  # The damage logs

  - id: damage-logs
    component: Ship Damage Logs
    note: >-
      The IJN and USN logs both contain errors. The publisher offered corrected copies in the
      game’s Consimworld header and at <http://www.atomagazine.com/game_17.html>.
    ruling: The addenda do not list the errors, so this digest cannot correct them.

  # The unofficial variants

  - id: damage-control
    kind: optional
    variant: damage-control
    add:
      id: 14.7
      title: Damage Control
      text: |
        Whenever the Damage Table inflicts one or more hits on a ship, its owner rolls a die, adds
        every modifier that applies, and compares the total with the ship’s Protection Factor (PF).

        The modifiers were published for playtesting, and might be changed or dropped in an
        official version.

        {{table: damage-control}}
    ruling: |
      The variant leaves these points open:

      - **Half the PF.** A total of exactly half the PF has no result. That can happen with every
        even PF, and with odd ones too if the half is also rounded up for One hit. Agree on a
        result before play.
      - **A PF of 11 or more.** A total equal to such a PF has no result either.
      - **The die** is never named. Ten sides is a guess.
      - **Short range.** The +2 is taken to replace the +1 for range, not to add to it.
      - **The PF** is unused in the standard game (see 8.0), but this variant needs it.

  - id: bonus-activations
    kind: optional
    variant: bonus-activations
    edits:
      - add:
          id: 14.8
          title: Bonus Activations
          text: |
            The USN and IJN Activation Markers (AM) let each side activate units more than once a
            turn. This variant takes the place of rule 4.3.
      - {rule: 4.3, superseded_by: 14.8}

  - id: usn-am
    kind: optional
    variant: bonus-activations
    add:
      id: 14.8.1
      title: USN AM
      text: |
        In the Initial Phase, the US player puts the USN AM into the opaque container, but only on
        turns after one or both of these have happened:

        - The Ozawa TF has been spotted.
        - If the Wild Bull Table is in play, its results for a DR of 1 through 8 have been met.

        Drawing the USN AM gives a bonus move to one US TF, or to the US ships in one hex. They may
        then conduct combat if able.

        The USN AM has no effect if it is the first or the last marker drawn in the turn, counting
        both sides’ markers.

  - id: ijn-am
    kind: optional
    variant: bonus-activations
    add:
      id: 14.8.2
      title: IJN AM
      text: |
        While the IJN Fanaticism Rule (13.1.5.2) applies, the Japanese player puts the IJN AM into
        the opaque container in each Initial Phase. Once that rule lapses, the marker leaves play.

        Drawing the IJN AM gives a bonus move to one TF, which may then conduct surface combat if
        able. The TF must include a BB or CA, and must not include a CV or CVL. Individual ships
        cannot use the marker.

        Unlike the USN AM, the IJN AM takes effect even when drawn first or last.
