rulekit: 1
name: Recursion
about: Definitions, steps and actions that lead back to themselves.
players: 2

variables:
  log: {holds: list of number}
define:
  factorial(n): if n <= 1 then 1 else n * factorial(n - 1)
  is_even(n): n = 0 or is_odd(n - 1)
  is_odd(n): n != 0 and is_even(n - 1)
  countdown(n): if n = 0 then [] else [n] + countdown(n - 1)
  children(n): "[2 * n, 2 * n + 1] where it <= 7"
  family(n): "[n] + flatten(each(children(n) by family(it)))"
  height(n): 1 + (max(children(n) by height(it)) otherwise 0)
  first_large(numbers): |
    if not any(numbers) then none
    else if first(numbers) > 5 then first(numbers)
    else first_large(numbers[2..count(numbers)])
  seat_after(n): if n = 0 then player else left_of(seat_after(n - 1))
steps:
  there_and_back(n): |
    if n = 0: stop
    add n to log
    do there_and_back(n - 1)
    add -n to log
actions:
  pass: {}
  raise(n):
    do: |
      add n to log
      ask left_of(player) to raise(n + 1) or pass
      add -n to log
  quit: {do: end turn}
turns: |
  take turns:
    ask player to raise(1) or quit

tests:
  a definition takes its type from its other branches: |
    expect factorial(10) = 3628800 and is_even(150) and not is_odd(150)
    expect countdown(3) = [3, 2, 1] and family(1) = [1, 2, 4, 5, 3, 6, 7] and height(1) = 3
    expect first_large([1, 7, 9]) = 7 and first_large([1]) = none and seat_after(3) = P2
  a step keeps its values: |
    do there_and_back(3)
    expect log = [3, 2, 1, -1, -2, -3]
  an action may ask for itself: |
    play P1 "raise"
    play P2 "raise"
    play P1 "raise"
    expect log = [1, 2, 3]
    play P2 "pass"
    expect log = [1, 2, 3, -3, -2, -1] and waiting = [P2]
