# The standard rules that the variants build on. A rule whose number is not known has a word as id.
rules:
  - id: 6.2
    title: Offensive Sequence
    text: |
      {{gap: steps of an offensive}}
  - id: 6.25
    title: Intelligence Roll
    text: |
      The reacting player rolls one ten-sided die, read 0 to 9. A result no higher than the
      intelligence value of the offensive card is an intercept (see 6.26). Any other result makes
      the attack a surprise (see 8.2D). An unmodified 9 always fails.

      The only modifier is −2 if the attacker moved into, through or out of the reacting side’s
      air zone of influence (ZOI).

      A card’s intelligence value is typically its Operations value, +2 if the card is Japanese
      and +2 if it is played as an event.

      {{table: intelligence-roll}}

      *Editor’s note:* the number 6.25 is unconfirmed.
  - id: 6.26
    title: Reaction Move
    text: |
      After an intercept, the reacting player may move units in reaction. {{gap: procedure}}
  - id: 6.27
    title: Special Reaction
    text: |
      Special Reaction is possible at an unoccupied friendly hex that:

      - holds a city, resource, port or airfield;
      - is within HQ range; and
      - lies in the reacting side’s air ZOI.

      It takes a successful intelligence roll. {{gap: procedure}}
  - id: cards
    title: Cards That Affect Reaction
    text: |
      Ambush, Intercept and Surprise cards always succeed. Each Counteroffensive card states its
      own Logistic Value, conditions and bonuses.
  - id: 8.2D
    title: Surprise
    text: |
      In a surprise attack, the attacker adds +3 on the Air/Naval CRT, and applies hits before the
      reacting side rolls.
  - id: 8.2E
    title: Ambush
    text: |
      In an ambush, the reacting side adds +4 and applies its hits first. Only Allied cards give
      an ambush.
