- id: rulekit-validate
  name: rulekit validate
  description: Checks the game files that a commit changes.
  entry: rulekit validate --only-games
  language: python
  types: [yaml]
