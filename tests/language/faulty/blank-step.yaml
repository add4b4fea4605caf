rulekit: 1
extends: sound.yaml
pieces:
  spell: {table: spells.csv, holds: {effect: step}, start: table}
setup: do table.effect
# file: spells.csv
name,kind,colour,effect
Gift,action,red,shuffle deck
Storm,action,red,shuffle deck
Gale,action,red,shuffle deck
Lull,action,blue,# nothing
Calm,action,blue,  #~ blank-step Calm
Coin,money,red,
Gem,money,blue,
Bar,money,blue,
