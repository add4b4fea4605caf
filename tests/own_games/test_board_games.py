"""The bundled games on hexes, graphs, lines and edges, and the sheets that they are made from."""

import csv
import heapq
import random
from pathlib import Path

import pytest

import rulekit

GAMES = Path(__file__).parents[2] / "games"
NAMES = ["settlers", "rails", "tiles", "nine-mens-morris", "dots-and-boxes", "backgammon"]


def sheet(path):
    with (GAMES / path).open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows))


def shortest_line(routes, origin, goal):
    frontier, seen = [(0, origin)], set()
    while frontier:
        length, town = heapq.heappop(frontier)
        if town == goal:
            return length
        seen.add(town)
        for route in routes:
            ends = {route["From"], route["To"]}
            if town in ends and ends - seen:
                heapq.heappush(frontier, (length + int(route["Length"]), *(ends - seen)))
    return None


def longest_trail(roads):
    """By growing every trail a road at a time. A road is its two ends."""
    trails = {(end, frozenset()) for road in roads for end in road}
    length = -1
    while trails:
        length += 1
        trails = {
            (*(road - {end}), used | {road})
            for end, used in trails
            for road in roads - used
            if end in road
        }
    return length


@pytest.mark.parametrize("name", NAMES)
def test_random_play_ends_at_a_full_table(name):
    game = rulekit.load(name)
    results = game.playouts(5, players=game.players[-1], seed=1, max_moves=5_000)
    assert [result.finished for result in results] == [True] * 5


def test_a_fare_is_the_length_of_the_shortest_line():
    routes = sheet("rails/routes.csv")
    for ticket in sheet("rails/tickets.csv"):
        assert int(ticket["Fare"]) == shortest_line(routes, ticket["Origin"], ticket["Goal"]), (
            ticket
        )


def test_the_nursery_has_a_seedling_for_every_square_of_every_packet():
    view = rulekit.load("tiles").start(seed=1).view(None)
    stock = {zone["key"]: len(zone["pieces"]) for zone in view["zones"] if "key" in zone}
    for packet in sheet("tiles/packets.csv"):
        stock[packet["Crop"]] -= 2 * packet["Shape"].count("X")
    assert min(stock.values()) >= 0


@pytest.mark.parametrize("seed", range(4))
def test_the_longest_road_agrees_with_a_search_of_the_drawing(seed):
    state = rulekit.load("settlers").start(players=2, seed=seed)
    choose = random.Random(seed).choice
    while not state.over:
        seat = state.waiting[0]
        moves = state.moves(seat)
        roads = [move for move in moves if move.action == "road"]
        state.play(seat, choose(roads or moves))
    view = state.view(None)
    for seat, variables in enumerate(view["player_variables"]):
        roads = {
            frozenset((round(x, 2), round(y, 2)) for x, y in edge["ends"])
            for edge in view["boards"][0]["edges"]
            if [piece["owner"] for piece in edge["pieces"]] == [seat]
        }
        assert variables["road_length"] == longest_trail(roads) > 1
