id: damage-control
title: Damage Control Results
variant: damage-control
key: result
columns:
  - {id: total, title: Modified DR}
  - {id: result, title: Result}
  - {id: effect, title: Mark off the log}
rows:
  - {total: Below half the PF (round the half up), result: None, effect: Nothing}
  - {total: Above half the PF but below the PF, result: One hit, effect: One hit; ignore the rest}
  - {total: From the PF up to 10, result: All hits, effect: Every hit scored}
  - total: Above both 10 and the PF
    result: Catastrophic
    effect: Half the spaces left (round up)
text: |
  A BB suffers Catastrophic damage only if the modified DR also beats its PF by 3 or more;
  otherwise the result is All hits.
