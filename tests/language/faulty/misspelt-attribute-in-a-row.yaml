rulekit: 1
extends: sound.yaml
pieces:
  coin:
    start: table
    list:
      - {name: penny, worth: 1}
      - {name: crown, wroth: 5}  #? no-effect wroth
      - {name: pound, worth: 20}
