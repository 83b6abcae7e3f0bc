"""What a turn does and what it spends, as clauses without a subject."""

from collections.abc import Iterator

from spieltisch.core.events import Event
from spieltisch.core.i18n import N_
from spieltisch.games.pirates.coach.results import quest_goal
from spieltisch.games.pirates.coach.turn import Phrase, PlayedDecision, PlayedTurn
from spieltisch.games.pirates.pack.codes import Kind
from spieltisch.games.pirates.scene.cards import nouns

# The weights of clauses. One with NO_WEIGHT is used only if the turn has no other.
NO_WEIGHT, SLIGHT, MINOR, USUAL, MAJOR, COSTLY = range(6)

DECLINED = {
    "buy": (N_("buys no card"), MINOR),
    "build": (N_("builds on no Residence"), MINOR),
    "spend": (N_("lets the last swords lapse"), USUAL),
    "stow": (N_("leaves a treasure loose"), MINOR),
    "leave-treasure": (N_("leaves no treasure on the track"), NO_WEIGHT),
    "follow": (N_("lets the neutral explorer stay"), NO_WEIGHT),
    "go-back": (N_("does not go back"), NO_WEIGHT),
    "upgrade": (N_("passes up an upgrade"), USUAL),
    "figurehead": (N_("buys no figurehead"), MINOR),
    "play-quest": (N_("plays no quest"), NO_WEIGHT),
    "rum-market": (N_("makes no deal at the rum market"), NO_WEIGHT),
    "attack": (N_("leaves the fort alone"), MINOR),
    "trophy": (N_("activates no scroll with the fort"), USUAL),
}
"""By step, the clause and weight for skipping it. Passing and retreating have events of their own."""
FIXED_CLAUSES = {
    "refresh": (N_("replaces the quest market"), USUAL),
    "upgrade": (N_("upgrades the ship"), SLIGHT),
    "follow": (N_("moves the neutral explorer"), SLIGHT),
    "trade-step": (N_("gives up a step of exploring"), MINOR),
    "go-back": (N_("goes back along the track"), MAJOR),
    "visit": (N_("uses a space of the track"), NO_WEIGHT),
    "ram": (N_("rams the fort for 1 rum"), MAJOR),
    "auction-pass": (N_("passes in the auction and pays nothing for now"), USUAL),
}
COMPONENT_CLAUSES = {
    "play-quest": ("quest", "quest", N_("plays the quest “%(name)s” early"), MAJOR),
    # The roll or the outcome that follows names the fort.
    "attack": ("fort", "fort", N_("attacks the fort “%(name)s”"), NO_WEIGHT),
    "fort-beaten": ("fort", "fort", N_("beats the fort “%(name)s”"), COSTLY),
    "fort-holds": ("fort", "fort", N_("fails against the fort “%(name)s”"), COSTLY),
    "trigger": ("market", "market", N_("uses the black market “%(name)s”"), MINOR),
}
"""By the kind of event: the kind of component, the fact with its key, the clause and its weight."""
TREASURE_CLAUSES = {
    "stow": (N_("puts %(treasure)s on a bonus space"), NO_WEIGHT),
    "bury": (N_("buries %(treasure)s"), USUAL),
    "leave-treasure": (N_("leaves %(treasure)s on the track"), MAJOR),
}
DICE = {
    "gold": N_("picks the yellow %(face)d"),
    "emerald": N_("picks the green %(face)d"),
    "pearl": N_("picks the white %(face)d"),
}


def action_clauses(turn: PlayedTurn) -> list[Phrase]:
    """The turn's actions in their order, without repeats. There is always at least one."""
    _ = turn.translator
    found = [clause for decision in turn.decisions for clause in _decision_clauses(turn, decision)]
    weighty = [clause for clause in found if clause.weight] or found[:1]
    return list(dict.fromkeys(weighty)) or [Phrase(_("goes on with the turn"), NO_WEIGHT)]


def _payment_clause(turn: PlayedTurn, event: Event) -> Phrase | None:
    """The clause for a toll or a bribe. Each instalment gives the same clause, with the turn's total."""
    _ = turn.translator
    if event.kind == "toll":
        toll = sum(each.facts["amount"] for each in turn.events if each.kind == "toll")
        return Phrase(_("pays a toll of %(price)s", price=nouns.doubloons(_, toll)), MINOR)
    if event.source != "bribe":
        return None
    bribes = [each for each in turn.events if each.source == "bribe"]
    doubloons = -sum(each.facts.get("amount", 0) for each in bribes)
    points = -sum(each.points for each in bribes)
    paid = [
        count(_, amount) for count, amount in ((nouns.doubloons, doubloons), (nouns.points, points)) if amount
    ]
    return Phrase(_("bribes the guards with %(price)s", price=_.all_of(paid)), COSTLY)


def _decision_clauses(turn: PlayedTurn, decision: PlayedDecision) -> Iterator[Phrase]:
    _, (verb, _space, key), step = turn.translator, decision.move.partition(" "), decision.step["step"]
    if verb == "skip" and step in DECLINED:
        yield Phrase(_(DECLINED[step][0]), NO_WEIGHT if decision.forced else DECLINED[step][1])
    elif verb == "blind":
        yield Phrase(_("draws an unknown quest"), USUAL)
    elif verb == "act":
        yield Phrase(_("takes the Location’s action"), NO_WEIGHT)
    elif verb == "treasure":
        yield Phrase(_("chooses %(island)s", island=_(nouns.ISLANDS[key])), NO_WEIGHT)
    elif verb == "explore" and int(key) == decision.state.me.explorer:
        yield Phrase(_("explores from the end of the track"), MINOR)
    elif verb == "reroll":
        yield Phrase(
            _("rolls again rather than keep a highest die of %(face)d", face=max(decision.state.dice)), USUAL
        )
    elif verb == "command":
        yield from _commander_clauses(turn, decision)
    elif verb == "die":
        yield _die_clause(turn, decision, key)
    placed = {event.facts["market"] for event in decision.events if event.kind == "black-market"}
    for event in decision.events:
        if event.kind == "trigger" and event.facts["market"] in placed:
            continue
        clause = (
            _looked_up_clause(turn, event) or _purchase_clause(turn, event) or _payment_clause(turn, event)
        )
        if clause := clause or _other_clause(turn, decision, event):
            yield clause


def _commander_clauses(turn: PlayedTurn, decision: PlayedDecision) -> Iterator[Phrase]:
    _ = turn.translator
    for move in sorted(decision.legal, key=lambda move: move != decision.move):
        name = turn.faces.name("commander", move.removeprefix("command "))
        if move == decision.move:
            yield Phrase(_("takes the power of %(name)s", name=name), MAJOR)
        else:
            yield Phrase(_("turns the board of %(name)s over for its scrolls", name=name), USUAL)


def _die_clause(turn: PlayedTurn, decision: PlayedDecision, colour: str) -> Phrase:
    _ = turn.translator
    text = _(DICE[colour], face=decision.state.dice[turn.index("colours", colour)])
    for event in decision.events:
        if event.kind == "swords":
            swords = nouns.swords(_, event.facts["swords"])
            text = _("%(picks)s for %(swords)s", picks=text, swords=swords)
        elif event.kind == "fire":
            text = _("%(picks)s for a firepower of %(power)d", picks=text, power=event.facts["firepower"])
    return Phrase(text, MAJOR)


def _looked_up_clause(turn: PlayedTurn, event: Event) -> Phrase | None:
    _ = turn.translator
    if event.kind in FIXED_CLAUSES:
        return Phrase(_(FIXED_CLAUSES[event.kind][0]), FIXED_CLAUSES[event.kind][1])
    if event.kind in COMPONENT_CLAUSES:
        kind, fact, message, weight = COMPONENT_CLAUSES[event.kind]
        return Phrase(_(message, name=turn.faces.name(kind, event.facts[fact])), weight)
    if event.kind in TREASURE_CLAUSES:
        message, weight = TREASURE_CLAUSES[event.kind]
        colours = [each.facts["colour"] for each in turn.events if each.kind == event.kind]
        treasures = [nouns.counted(_, colour, colours.count(colour)) for colour in dict.fromkeys(colours)]
        return Phrase(_(message, treasure=_.all_of(treasures)), weight)
    return None


def _purchase_clause(turn: PlayedTurn, event: Event) -> Phrase | None:
    _, facts, name = turn.translator, event.facts, turn.faces.name
    if "paid" not in facts:
        return None
    paid = [nouns.doubloons(_, facts["paid"])] if facts["paid"] else []
    paid += [nouns.rum(_, 1)] if facts.get("rum") else []
    price = _("for %(price)s", price=_.all_of(paid)) if paid else _("for free")
    match event.kind:
        case "buy" if paid:
            text = _("buys “%(name)s” %(price)s", name=name("card", facts["card"]), price=price)
        case "buy":
            text = _("takes “%(name)s” %(price)s", name=name("card", facts["card"]), price=price)
        case "build":
            text = _("builds on “%(name)s” %(price)s", name=name("card", facts["card"]), price=price)
        case "figurehead":
            figurehead = name("figurehead", facts["figurehead"])
            text = _("takes the figurehead “%(name)s” %(price)s", name=figurehead, price=price)
        case "buy-rum":
            return Phrase(_("buys 1 rum %(price)s", price=price), MAJOR)
        case _ if facts["swapped"] is None:
            text = _("keeps both boards %(price)s", price=price)
        case _:
            text = _("swaps boards with %(name)s %(price)s", name=turn.names[facts["swapped"]], price=price)
    return Phrase(text, COSTLY)


def _other_clause(turn: PlayedTurn, decision: PlayedDecision, event: Event) -> Phrase | None:
    _, facts, state = turn.translator, event.facts, decision.state
    match event.kind:
        case "sail":
            return _sailing_clause(turn, decision, event)
        case "doubloons" if event.source == "cash":
            cash, card = nouns.doubloons(_, facts["amount"]), state.card_key(state.me.ship)
            if decision.move == "cash" and card:
                name = turn.faces.name("card", card)
                return Phrase(_("takes %(cash)s at “%(name)s”", cash=cash, name=name), MAJOR)
            return Phrase(_("takes %(cash)s on the open sea", cash=cash), MAJOR)
        case "quest" | "quest-kept":
            name, goal = turn.faces.name("quest", facts["quest"]), quest_goal(turn, facts["quest"])
            if event.kind == "quest":
                return Phrase(_("takes the quest “%(name)s” (%(goal)s)", name=name, goal=goal), MAJOR)
            return Phrase(_("keeps the quest “%(name)s” (%(goal)s)", name=name, goal=goal), MAJOR)
        case "explore":
            return _exploring_clause(turn, event)
        case "spend" if not any(each.kind == "swords" for each in turn.events):
            spent = sum(each.facts["swords"] for each in turn.events if each.kind == "spend")
            return Phrase(_("spends %(swords)s", swords=nouns.swords(_, spent)), SLIGHT)
        case "cube":
            text = _("adds a cube to %(island)s", island=_(nouns.ISLANDS[facts["island"]]))
            return Phrase(text, SLIGHT if decision.step["step"] == "cube" else NO_WEIGHT)
        case "black-market":
            name, place = turn.faces.name("market", facts["market"]), turn.faces.name("card", facts["card"])
            return Phrase(_("puts the black market “%(name)s” on “%(place)s”", name=name, place=place), MAJOR)
        case "activate":
            text = _("activates a scroll for 1 rum") if facts["rum"] else _("activates a scroll")
            return Phrase(
                _("%(activates)s (completing its row)", activates=text) if facts["row"] else text, MAJOR
            )
    return None


def _sailing_clause(turn: PlayedTurn, decision: PlayedDecision, event: Event) -> Phrase | None:
    _, state, to = turn.translator, decision.state, event.facts["to"]
    if to == "maracaibo":
        return Phrase(_("reaches Maracaibo"), COSTLY)
    if to == "gulf":
        return Phrase(_("sails into the Gulf"), USUAL)
    if not event.facts["card"]:
        return None
    is_location = state.kind_at(turn.index("places", to)) == Kind.LOCATION
    text = _("sails to “%(name)s”", name=turn.faces.name("card", event.facts["card"]))
    return Phrase(text, USUAL if is_location else NO_WEIGHT)


def _exploring_clause(turn: PlayedTurn, event: Event) -> Phrase:
    _, facts = turn.translator, event.facts
    if facts["rivers"]:
        return Phrase(
            _.ngettext("explores across a river", "explores across %(num)d rivers", facts["rivers"]), MAJOR
        )
    return Phrase(_("explores to space %(number)d", number=turn.after.track.progress[facts["to"]]), USUAL)
