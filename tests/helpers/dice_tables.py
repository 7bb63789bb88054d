"""A classic odds table."""

CRT = """
id: crt
kind: dice
die: 1d6
inputs:
  - {id: attack, values: 1-30}
  - {id: defense, values: 1-30}
  - {id: terrain, values: [clear, woods, city]}
  - {id: leader, values: 0-3}
  - {id: engineers, values: [yes, no]}
column: attack / defense
columns: [die, "1:2", "1:1", "3:2", "2:1", "3:1"]
rows:
  - {die: 1, "1:2": AE, "1:1": AE, "3:2": AR, "2:1": AR, "3:1": EX}
  - {die: 2-3, "1:2": AE, "1:1": AR, "3:2": EX, "2:1": EX, "3:1": DR}
  - {die: 4-5, "1:2": AR, "1:1": EX, "3:2": DR, "2:1": DR, "3:1": DE}
  - {die: 6, "1:2": EX, "1:1": DR, "3:2": DR, "2:1": DE, "3:1": DE}
modifiers:
  - {id: city, when: terrain = city, shift: -2, group: cover, text: City}
  - {id: cover, when: terrain != clear, shift: -1, group: cover, text: Any cover}
  - {id: engineers, when: engineers, cancels: city, text: Engineers}
  - {id: leader, add: leader, text: Leader}
results:
  - {id: AE, text: Attacker eliminated.}
  - {id: AR}
  - {id: EX}
  - {id: DR}
  - {id: DE}
examples:
  - {id: woods, given: attack=9 defense=3 terrain=woods, die: 6, modifier: 0, total: 6, result: DE}
"""
