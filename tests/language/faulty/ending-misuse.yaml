rulekit: 1
extends: sound.yaml
end:
  over:
    do: |
      ask P1 to lay  #! cannot-ask ask
      end game  #! misplaced-statement end
