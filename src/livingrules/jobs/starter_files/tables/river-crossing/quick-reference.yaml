# A player aid, printed in aids.pdf. It quotes the rules through placeholders, so an erratum to a
# rule corrects the aid as well.
id: quick-reference
title: Quick Reference
kind: aid
text: |
  **Movement**

  {{rule: 2.1}}

  **Combat**

  {{rule: 3.1; paragraph 2}}

  {{table: setup}}
