title: Special Reaction Moves
source: Printed after the signature of Mark Simonitch’s article “The Intelligence Condition Table”.
variant: special-reaction
variants:
  special-reaction:
    title: Special Reaction at Any Hex
    summary: Special Reaction is possible at any friendly hex, with two modifiers to the roll.
changes:
  - id: any-hex
    kind: optional
    rule: 6.27
    edits:
      - {at: {item: 1}, was: "city, resource, port or airfield", remove: true}
      - as: paragraph
        append: |
          The hex may be of any kind. Modify the roll by each of these that applies:

          - **−2** if the attacking force entered the reacting side’s air ZOI on its way there.
          - **+2** if the hex has neither an airfield nor a port.
    ruling: |
      The −2 may be the standard air ZOI modifier (see 6.25) over again; apply it only once. The
      text lifts no condition but the kind of hex, so HQ range and air ZOI are kept. It does not say
      whether the ICT, if in play, is used for this roll.

      This variant follows the article’s signature, so its author is uncertain.

  - id: no-base
    kind: optional
    table: special-reaction
    edits:
      - part: inputs
        add: {id: base, title: The hex has an airfield or a port, values: [yes, no]}
      - part: modifiers
        add: {id: no-base, when: base = no, add: +2, text: The hex has neither an airfield nor a port}
