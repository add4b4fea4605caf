rulekit: 1
extends: sound.yaml
zones:
  pile: {per_playr: true}  #! unknown-key per_playr
  table: {seen_by: everybody}  #! bad-value everybody
actions:
  lay:
    requires:  #! unknown-key requires
      Too low: card.value > 1
setup: shuffle P1.pile
