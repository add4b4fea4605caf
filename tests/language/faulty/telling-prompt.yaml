rulekit: 1
extends: sound.yaml
actions:
  lay:
    prompts: {card: "Which, of {sum(player.hand.value)}, before {top(deck).value}?"} #? telling-words top(deck)
