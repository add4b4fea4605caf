rulekit: 1
extends: sound.yaml
name: “Sound”  #? yaml-trap “
