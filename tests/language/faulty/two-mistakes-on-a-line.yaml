rulekit: 1
extends: sound.yaml
setup: |
  move top(dek) to tabel  #! unknown-name dek #! unknown-name tabel
  set round = rund + count(dek)  #! unknown-name rund #! unknown-name dek
  if rund = 1 and any(dek): shuffle deck  #! unknown-name rund #! unknown-name dek
