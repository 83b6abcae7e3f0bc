"""A game's result as the rewards that the adapters give."""

from spieltisch.core.state import State


def payoffs(state: State) -> list[float]:
    """Each player's reward. A sole winner gets 1, and all seats, with any that the rules run, add up to 0."""
    winners, seats, players = state.winners, len(state.scores), range(state.game.players)
    if not winners:
        return [0.0 for _ in players]
    if seats == 1:
        return [1.0]
    return [((seat in winners) * seats / len(winners) - 1) / (seats - 1) for seat in players]
