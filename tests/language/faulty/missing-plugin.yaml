rulekit: 1
extends: sound.yaml
plugins: [astrology]  #! missing-plugin astrology
setup: set round = horoscope(P1)
