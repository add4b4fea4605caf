rulekit: 1
name: Werewolf
about: |
  Some of you are wolves, who know each other. Each night they maul someone, while the seer learns
  whether one player is a wolf and the healer protects one. Each day you talk it over, and vote to
  banish a suspect. The village wins when the wolves are gone, and the wolves once they are half
  of those left. You win with your side, even if you are out.
players: 5-12

options:
  with_healer: {default: yes, help: Whether one villager protects someone each night}
  with_hunter: {default: no, help: Whether one villager takes someone along when put out}
  quiet_first_night: {default: no, help: "Whether the wolves spare everyone on the first night"}

teams:
  wolves: seats where is_wolf(it)
  village: seats where not is_wolf(it)

zones:
  deck: {seen_by: nobody}
  identity: {per_player: true, seen_by: owner}
pieces:
  card:
    label: "{role}"
    list:
      - role: wolf
        text: Maul someone each night, and pass for a villager by day.
        count: 1 + (count(players) - 2) / 5  # two from 7 players, and three at 12
      - role: seer
        text: Each night, learn whether one player is a wolf.
      - role: healer
        text: Each night, keep one player safe from the wolves.
        count: if with_healer then 1 else 0
      - role: hunter
        text: When you are put out, take someone with you.
        count: if with_hunter then 1 else 0
      - role: villager
        text: Sleep by night, and find the wolves by day.
        count: |
          count(players) - 2 - (count(players) - 2) / 5
            - (if with_healer then 1 else 0) - (if with_hunter then 1 else 0)
    start: deck
variables:
  night: 0
  suspects: {holds: list of player}
  per_player:
    vote: {holds: player}
    prey: {holds: player, seen_by: owner}
    patient: {holds: player, seen_by: owner}

define:
  role_of(p): top(p.identity).role
  is_wolf(p): role_of(p) = wolf
  pack: players where is_wolf(it)
  decided: not any(pack) or 2 * count(pack) >= count(players)
  # Those whom these votes name most often, in the order of their seats.
  most_named(votes): best(players as p where p in votes by count(votes where it = p))

setup: |
  shuffle deck
  deal 1 from deck to players.identity
  say "Wolves among you: {count(every(card) where role = wolf)}."
  show pieces(players.identity) by role = wolf to wolves
  tell wolves "You are a wolf. The pack is {wolves}."

actions:
  maul:
    about: Name a victim. The one whom most wolves name falls, and on a tie the earliest seat.
    seen_by: owner
    choose:
      victim: others(player)
    prompts: {victim: "Whom do you maul tonight?"}
    require:
      Only wolves maul: is_wolf(player)
      The first night is quiet: night > 1 or not quiet_first_night
      Wolves spare their own: not is_wolf(victim)
    says: "In secret, {player} goes for {victim}."
    do: set player.prey = victim
  inspect:
    about: Learn whether someone is a wolf.
    seen_by: owner
    choose:
      suspect: others(player)
    prompts: {suspect: "Whom do you inspect tonight?"}
    require:
      Only the seer inspects: role_of(player) = seer
    says: "In secret, {player} inspects {suspect}."
    do: |
      show suspect.identity by role = wolf to player
      if is_wolf(suspect): tell player "{suspect} is a wolf!"
      else: tell player "{suspect} is no wolf."
  protect:
    about: Keep someone safe from the wolves tonight. That may be you.
    seen_by: owner
    choose:
      ward: players
    prompts: {ward: "Whom do you protect tonight?"}
    require:
      Only the healer protects: role_of(player) = healer
      Not the same player two nights running: ward != player.patient
    says: "In secret, {player} watches over {ward}."
    do: set player.patient = ward
  sleep:
    about: Wait for the morning.
    seen_by: owner
    says: "{player} sleeps."
  accuse:
    about: Vote to banish someone.
    choose:
      suspect: suspects - [player]
    prompts: {suspect: "Who should be banished?"}
    says: "{player} votes against {suspect}."
    do: set player.vote = suspect
  abstain:
    about: Vote for nobody.
    says: "{player} abstains."

steps:
  put_out(p): |
    reveal p.identity
    if role_of(p) in [wolf, villager]: pause "{p} was a {role_of(p)}."
    else: pause "{p} was the {role_of(p)}."
    if role_of(p) = hunter:
      ask p for target from others(p) "Whom do you take with you?"
      say "{p} takes {target} along."
      do put_out(target)
    eliminate p
  nightfall: |
    add 1 to night
    say "Night {night} falls."
    # Everyone moves at night, so that being asked gives no role away.
    ask players together to maul or inspect or protect otherwise sleep
    let victim = first(most_named(pack.prey))
    set seats.prey = none
    if victim and victim not in players.patient:
      say "At dawn {victim} is found mauled."
      do put_out(victim)
    else:
      pause "At dawn everyone is unharmed."
  ballot: |
    set seats.vote = none
    ask players together to accuse or abstain
    set suspects = most_named(players.vote)
  daytime: |
    say "Talk it over, and then vote."
    set suspects = players
    do ballot
    if count(suspects) > 1:
      say "It is a tie. Vote again, between {suspects}."
      do ballot
    if count(suspects) = 1:
      say "The village banishes {first(suspects)}."
      do put_out(first(suspects))
    else:
      pause "Nobody is banished."
    reset [suspects, seats.vote]

turns: |
  # A village that has not found its wolves after a night for every seat is lost.
  repeat until decided or night = count(seats):
    do nightfall
    if not decided: do daytime

end:
  the hunt is over:
    do: |
      reveal seats.identity
      if not any(pack): say "The last wolf is gone."
      else if decided: say "The wolves are now too many to outvote."
      else: say "The village has searched for too long."
    winners: if any(pack) then wolves else village

always:
  everyone has one role: all(seats by count(identity) = 1)
  no role is left over: deck.empty

look:
  hide: [suspects, prey]
  titles: {identity: card, patient: last protected, vote: voted against}
  colours: {wolf: red, seer: purple, healer: green, hunter: orange, villager: brown}
  symbols: {wolf: wolf, seer: seer, healer: healer, hunter: hunter, villager: villager}

# Most tests seat the roles in the order of the list: wolves, seer, healer, hunter and villagers.
tests:
  one wolf hunts among six:
    players: 6
    do: expect count(wolves) = 1 and count(players where role_of(it) = villager) = 3
  three hunt among twelve:
    players: 12
    do: expect count(wolves) = 3
  each role has its own move at night, and the village wins with its fallen: |
    deal 1 from sorted(every(card) by role) to reversed(seats).identity
    refuse P1 "sleep"
    refuse P4 "maul P5"
    refuse P4 "inspect P1"
    play P1 "maul P4"
    play P2 "inspect P1"
    play P3 "protect P3"
    for p in [P4, P5]: play p "sleep"
    expect players = [P1, P2, P3, P5]
    play P1 "accuse P2"
    for p in [P2, P3]: play p "accuse P1"
    play P5 "abstain"
    expect winners = [P2, P3, P4, P5]
  the healer saves, but not the same player twice running: |
    deal 1 from sorted(every(card) by role) to reversed(seats).identity
    play P1 "maul P2"
    play P2 "inspect P4"
    play P3 "protect P2"
    for p in [P4, P5]: play p "sleep"
    for p in players: play p "abstain"
    expect count(players) = 5 and night = 2
    refuse P3 "protect P2"
  a tie is voted on again, and the wolves win at half:
    options: {with_healer: no}
    do: |
      deal 1 from sorted(every(card) by role) to reversed(seats).identity
      play P1 "maul P2"
      play P2 "inspect P1"
      for p in [P3, P4, P5]: play p "sleep"
      for p in [P1, P3]: play p "accuse P4"
      for p in [P4, P5]: play p "accuse P1"
      refuse P1 "accuse P3"
      for p in [P1, P3, P5]: play p "accuse P4"
      play P4 "accuse P1"
      play P1 "maul P3"
      for p in [P3, P5]: play p "sleep"
      expect winners = [P1]
  wolves spare each other, and of two victims the earlier seat falls:
    players: 7
    options: {with_healer: no}
    do: |
      deal 1 from sorted(every(card) by role) to reversed(seats).identity
      refuse P1 "maul P2"
      play P1 "maul P6"
      play P2 "maul P4"
      play P3 "inspect P1"
      for p in seats[4..7]: play p "sleep"
      expect seats - players = [P4]
  the hunter takes someone along:
    options: {with_healer: no, with_hunter: yes}
    do: |
      deal 1 from sorted(every(card) by role) to reversed(seats).identity
      play P1 "maul P3"
      play P2 "inspect P1"
      for p in [P3, P4, P5]: play p "sleep"
      play P3 "target P1"
      expect winners = village
  a village that never decides is lost:
    options: {with_healer: no, quiet_first_night: yes}
    do: |
      deal 1 from sorted(every(card) by role) to reversed(seats).identity
      refuse P1 "maul P2"
      play P2 "inspect P1"
      for p in others(P2): play p "sleep"
      set night = 5
      for p in players: play p "abstain"
      expect winners = [P1]
