"""The questions of a table with real dice and cards."""

import random

import spieltisch


def test_a_solo_game_has_a_question_for_each_draw_and_for_what_jordans_die_picks():
    game, rng, questions = spieltisch.load("pirates", players=1), random.Random(0), set()
    hooks = game.box.real_table()
    for _ in range(25):
        state = game.start()
        while moves := state.moves():
            # Commander boards are drawn face down, which the server words itself.
            if state.actor == spieltisch.CHANCE and not moves[0].startswith("board "):
                questions.add(hooks.question(state, ["Ann", "Jordan"], "en").text)
            state.play(rng.choice(moves))
    assert "Roll to pick the Residence on which Jordan builds. Which is it?" in questions
    assert "Roll to pick Jordan’s figurehead from the market. Which is it?" in questions
