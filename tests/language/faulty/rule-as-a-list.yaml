rulekit: 1
extends: sound.yaml
setup:
  - shuffle deck  #! yaml-trap -
  - shuffle table
