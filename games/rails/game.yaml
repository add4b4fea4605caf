# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Branch Lines
about: |
  Build railways to honour your secret tickets. On your turn hire crews, build one route with crews
  that suit its ground, or draw more tickets. A route scores 1, 2, 4 or 6 points by its length.
  A ticket pays its fare if your own lines join its towns, nothing if it needs a rival's lines, and
  costs its fare if no train gets through. When someone is down to 2 rails, the round is played
  out and one more follows. The most points win.
players: 2-4

options:
  rails_each: {default: 24, from: 8..30, help: The length of line that each player can build}

boards:
  country: {points: towns.csv, links: routes.csv}
zones:
  deck: {seen_by: nobody}
  yard: {layout: spread}
  discards: {}
  office: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  drawn: {per_player: true, seen_by: owner}
  tickets: {per_player: true, seen_by: owner}
  depot: {per_player: true}
pieces:
  train: {per_player: true, count: 20, start: depot}
  crew:
    list:
      - {ground: field, count: 16}
      - {ground: wood, count: 16}
      - {ground: hill, count: 16}
      - {ground: marsh, count: 16}
      - {ground: anywhere, count: 6}
    start: deck
  ticket:
    table: tickets.csv
    holds: {origin: place, goal: place}
    label: "{origin}>{goal}"
    start: office
variables:
  rounds_left: {holds: number}
  passes: 0
  per_player:
    rails: 0

define:
  line_points: [1, 2, 4, 6]
  lines_of(p): edges(country) where owner = p
  twins(route): edges(cells(route)[1]) where cells(route)[2] in cells(it)
  # Crews that can work anywhere are used last.
  crews_for(route): (player.hand where ground = route.ground) + (player.hand where ground = anywhere)
  own_network(town): reach([town] by cells(edges(it) where owner = player))
  any_network(town): reach([town] by cells(edges(it) where not empty))
  worth(t): |
    if t.goal in own_network(t.origin) then t.fare
    else if t.goal in any_network(t.origin) then 0
    else -t.fare
  # How many routes a ticket still lacks, if no rival is in the way.
  gap(t): |
    let far_side = own_network(t.goal)
    min(own_network(t.origin) as town by min(far_side by distance(town, it)))

setup: |
  shuffle [deck, office]
  set players.rails = rails_each
  deal 3 from deck to players.hand
  deal 5 from deck to yard
  deal 3 from office to players.drawn

steps:
  draw_crews(n, destination): |
    repeat n times:
      if deck.empty and not discards.empty:
        move discards to deck
        shuffle deck
      move top(deck) to destination

actions:
  hire:
    about: Take all the crews of one kind from the yard.
    choose:
      crew: yard
    prompts: {crew: "Which crews?"}
    says: "{player} hires {count(yard where ground = crew.ground)} {crew} from the yard."
    do: move yard where ground = crew.ground to player.hand
  draw:
    about: Take two crews from the deck.
    require:
      No crews are left: not deck.empty or not discards.empty
    says: "{player} draws crews from the deck."
    do: do draw_crews(2, player.hand)
  build:
    about: Build a route, paying a crew of its ground and a rail for each of its length.
    choose:
      route: edges(country) where empty
    require:
      You have too few rails left: player.rails >= route.length
      You have too few crews for that ground: count(crews_for(route)) >= route.length
      You have a line between those towns already: player not in twins(route).owner
    prompts: {route: "Which route?"}
    says: "{player} builds {route}, and scores {line_points[route.length]}."
    do: |
      move crews_for(route)[1..route.length] to discards
      subtract route.length from player.rails
      move top(player.depot) to route
  survey:
    about: Draw two tickets, and keep at least one.
    require:
      No tickets are left: not office.empty
    says: "{player} draws more tickets."
    do: |
      deal 2 from office to player.drawn
      ask player to keep(1)
  keep(fewest):
    about: Choose the tickets to keep. The others are shuffled back.
    choose:
      kept: fewest..3 of player.drawn
    prompts: {kept: "Keep at least {fewest} of these tickets"}
    says: "{player} keeps {kept}."
    do: |
      move kept to player.tickets
      move player.drawn to office
      shuffle office
  pass:
    about: There is nothing that you can do.
    says: "{player} can do nothing, and passes."
    do: add 1 to passes

triggers:
  the yard is refilled:
    after: [hire, draw, build, survey]
    do: |
      set passes = 0
      do draw_crews(5 - count(yard), yard)

turns: |
  ask players together to keep(2)
  take turns until rounds_left = 0 or passes = count(players):
    ask player to build or hire or draw or survey otherwise pass
    if rounds_left = none and player.rails <= 2:
      pause "{player} is running out of rails. One more round follows this one."
      set rounds_left = 2
    if rounds_left != none and player = last(seats):
      subtract 1 from rounds_left

scoring:
  lines: sum(lines_of(player) by line_points[length])
  tickets: sum(player.tickets by worth(it))

end:
  last train:
    do: reveal players.tickets

always:
  every rail is laid or in stock: all(players by rails + sum(lines_of(it).length) = rails_each)

bots:
  estimate: |
    let open = player.tickets where worth(it) <= 0
    let out_of_reach = max(0, 3 * sum(open by gap(it)) - player.rails)
    let hopes = sum(player.tickets.fare) - 3 * sum(open by gap(it)) - out_of_reach
    sum(lines_of(player) by line_points[length]) + hopes + min(count(player.hand), player.rails, 9)

look:
  colours: {field: gold, wood: green, hill: sienna, marsh: steelblue, anywhere: purple}
  symbols: {field: wheat, wood: tree, hill: stone, marsh: water, anywhere: star}
  titles: {deck: crews, drawn: new tickets, draw: draw crews, survey: draw tickets}
  hide: [depot, discards, passes]
  scores: open
  faces:
    ticket: {title: "{origin}", corner: "{fare}", text: "to {goal}", picture: ticket}

tests:
  everyone keeps two or three of their first tickets: |
    refuse P1 "keep {P1.drawn[1]}"
    play P1 "keep {P1.drawn[1]} {P1.drawn[2]}"
    play P2 "keep {P2.drawn[1]} {P2.drawn[2]} {P2.drawn[3]}"
    expect count(P1.tickets) = 2 and count(P2.tickets) = 3 and count(office) = 25
    play P1 "survey"
    play P1 "keep {P1.drawn[2]}"
    expect count(P1.tickets) = 3 and count(office) = 24 and waiting = [P2]
  hiring takes all of a kind, and the yard is refilled: |
    for p in players: play p "keep {p.drawn[1]} {p.drawn[2]}"
    move pieces(players.hand) + yard to deck
    deal 3 from deck where ground = hill to yard
    deal 2 from deck where ground = wood to yard
    play P1 "hire hill"
    expect P1.hand.ground = [hill, hill, hill] and count(yard) = 5
    move deck to discards
    play P2 "draw"
    expect count(P2.hand) = 2 and discards.empty
  a route takes crews of its ground, and then those that work anywhere: |
    for p in players: play p "keep {p.drawn[1]} {p.drawn[2]}"
    move pieces(players.hand) + yard to deck
    deal 2 from deck where ground = hill to P1.hand
    deal 2 from deck where ground = anywhere to P1.hand
    refuse P1 "build Skarrow-Highfell"
    play P1 "build Skarrow-Gullhaven"
    expect P1.hand.ground = [anywhere] and P1.rails = rails_each - 3
    expect score(P1) = 4 - sum(P1.tickets.fare)
  the second of two routes is for someone else: |
    for p in players: play p "keep {p.drawn[1]} {p.drawn[2]}"
    deal 2 from deck where ground = wood to players.hand
    deal 2 from deck where ground = field to players.hand
    play P1 "build Elmstow-Kingsmeet"
    play P2 "draw"
    refuse P1 "build Elmstow-Kingsmeet-2"
    play P1 "draw"
    refuse P2 "build Elmstow-Kingsmeet"
    play P2 "build Elmstow-Kingsmeet-2"
  a ticket pays on your own lines, and is saved by a rival's: |
    move first(every(ticket) where origin = Gullhaven and goal = Kingsmeet) to P1.tickets
    deal 1 from P1.depot to [edge_between(Gullhaven, Tarnby), edge_between(Tarnby, Ashmere)]
    expect score(P1) = 2 + 1 - 6
    move top(P2.depot) to "Ashmere-Kingsmeet"
    expect score(P1) = 2 + 1
    move top(P1.depot) to "Ashmere-Kingsmeet-2"
    expect score(P1) = 2 + 1 + 4 + 6
  running out of rails leaves one more round:
    options: {rails_each: 8}
    do: |
      for p in players: play p "keep {p.drawn[1]} {p.drawn[2]}"
      deal 10 from deck where ground = field to P1.hand
      play P1 "build Gullhaven-Westquay"
      play P2 "draw"
      play P1 "build Brindle-Saltry"
      play P2 "draw"
      refuse P1 "build Skarrow-Elmstow"
      for p in players: play p "draw"
      expect over
  the game also ends when nobody can do anything: |
    for p in players: play p "keep {p.drawn[1]} {p.drawn[2]}"
    refuse P1 "pass"
    move deck + yard + office + pieces(players.hand) to P1.depot
    for p in players: play p "pass"
    expect over
