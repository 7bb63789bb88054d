id: damage-control-card
title: Damage Control
kind: aid
variant: damage-control
text: |
  {{rule: 14.7; paragraph 1}}

  {{table: damage-control}}

  *Editor’s note:* the variant gives no result for a modified DR of exactly half the PF, or for
  one equal to a PF of 11 or more. Agree on these before play. Nor does it name the die; ten
  sides is a guess. See the rulings at 14.7.
