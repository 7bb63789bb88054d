title: Taking out the Certainty
source: Part of Mark Simonitch’s article “The Intelligence Condition Table”.
variant: ict-cards
variants:
  ict-cards:
    title: ICT Card Rules
    summary: Ambush, Intercept, Surprise and Counteroffensive cards modify the ICT roll.
    requires: [ict]
changes:
  - id: no-certainty
    kind: optional
    edits:
      - {rule: cards, replace: always succeed, with: modify the ICT roll instead of always succeeding}
      - table: ict-card
        as: paragraph
        append: |
          **Cards**

          - **Ambush.** {{rule: ambush-cards; paragraph 1}}
          - **Intercept.** {{rule: intercept-cards}}
          - **Surprise.** {{rule: surprise-cards; paragraph 1}}
          - **Counteroffensive.** {{rule: counteroffensive-cards}}

  - id: ambush
    kind: optional
    edits:
      - add:
          id: ambush-cards
          parent: cards
          title: Ambush Cards
          text: |
            Modify the ICT roll by −3. The ambush (8.2E) happens only on a total of 0 or less.

            *Example:* the Japanese player plays a Military Event and moves through an Allied air
            ZOI. The Allied player answers with an Ambush card. The modifiers are −3 (Ambush),
            −2 (air ZOI), −2 (event) and −2 (Allied roll). They total −9, so the ambush is certain.
      - rule: 8.2E
        note: An Ambush card brings this rule into play only on an ICT total of 0 or less.

  - id: intercept
    kind: optional
    add:
      id: intercept-cards
      parent: cards
      title: Intercept Cards
      text: |
        Modify the ICT roll by −3. The offensive card sets the column, not the Intercept card.

  - id: surprise
    kind: optional
    add:
      id: surprise-cards
      parent: cards
      title: Surprise Cards
      text: |
        Modify the ICT roll by +3, and leave out the −2 for an event. The lower of the card’s
        Logistic Value and Operations value sets the column. Rule 8.2D applies only on a Surprise
        result.

        *Example:* Operation Brewer has a Logistic Value of 1, so it uses column 1.

  - id: counteroffensive
    kind: optional
    add:
      id: counteroffensive-cards
      parent: cards
      title: Counteroffensive Cards
      text: |
        Modify the ICT roll by −3. The offensive card sets the column, not the Counteroffensive
        card. On a total of 0 or less, the reacting player may use the Counteroffensive card’s
        Logistic Value in place of the table’s result. Whatever the total, that card’s conditions
        must be met and its bonuses may be used.

  - id: card-modifiers
    kind: optional
    table: ict
    edits:
      - part: inputs
        add: {id: card, title: Card, values: [ambush, intercept, surprise, counteroffensive]}
      - part: inputs
        add: {id: surprise, title: The attacker played a Surprise card, values: [yes, no]}
      - part: inputs
        add: {id: logistic, title: Logistic Value of the Surprise card, values: 1-9}
      - part: modifiers
        add: {id: ambush, when: card = ambush, add: −3, text: Ambush card}
      - part: modifiers
        add: {id: intercept, when: card = intercept, add: −3, text: Intercept card}
      - part: modifiers
        add: {id: counteroffensive, when: card = counteroffensive, add: −3, text: Counteroffensive card}
      - part: modifiers
        add:
          id: surprise
          when: surprise or card = surprise
          add: +3
          cancels: event
          text: Surprise card
      - part: modifiers
        add:
          id: surprise-column
          when: (surprise or card = surprise) and logistic < ops
          column: logistic
          text: "Surprise card: use its Logistic Value as the column, if that is lower"
      - part: overrides
        add:
          id: ambush
          when: card = ambush and total <= 0
          result: Ambush
          text: On a total of 0 or less with an Ambush card
      - part: overrides
        add:
          id: logistic
          when: card = counteroffensive and total <= 0
          result: Logistic
          optional: yes
          text: On a total of 0 or less with a Counteroffensive card
      - part: results
        add: {id: Ambush, colour: purple, text: The reacting side ambushes (see 8.2E).}
      - part: results
        add:
          id: Logistic
          colour: blue
          text: React with the Counteroffensive card’s Logistic Value.
      - part: examples
        add:
          id: certain-ambush
          given: ops=3 allied=yes event=yes zoi=yes card=ambush
          modifier: −9
          result: Ambush
