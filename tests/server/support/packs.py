"""Packs to upload."""

from spieltisch.core.registry import box_named

# 55 hexes, of which 4 are pavilions: enough sites for two players, and too few for three.
SMALL_MAP = """
         s
        1 s
       s s s
      t t t 2
     t t t t t
    m m m m m m
   g g m m m g g
  1 g g g g g g m
 t m m g g g m m t
t t m m 2 g m m t t
"""
MEADOW = f'''# Traced from Jürgen's box.
game = "havalandi"
format = 1
name = "Kleine <b>Wiese</b>"

[boards.B]
source = "owner"
pavilion_bonus = 5
map = """{SMALL_MAP}"""
'''
MISSPELT = MEADOW.replace("pavilion_bonus", "pavillion_bonus").replace('"owner"', '"<i>ownr</i>"')
TWO_BOARDS = f'''game = "havalandi"
format = 1
name = "Small A"
extends = "builtin"

[boards.A]
flags = []
map = """{SMALL_MAP}"""
'''
TROPHY = """game = "topoum"
format = 1
name = "Trophies"
extends = "builtin"
remove = ["presets.first-game"]

[types.trophy]
name = { en = "Golden Trophy" }
category = "special"
effects = [{ do = "score", what = "own-base" }]

[presets.prizes]
name = { en = "Prize giving" }
types = ["bayonet", "sniper", "march", "charge", "dig", "reinforcements", "trophy"]
"""


def card_game_pack(cards, name="Mine"):
    return f'game = "murmur"\nformat = 1\nname = "{name}"\ncards = {cards}\n'


def few_commanders():
    """Four commander boards, which seat two players, and one hard card for Jordan."""
    whole = box_named("pirates").builtin_data()
    hard = [key for key, card in whole["jordan"]["cards"].items() if card["letter"] == "B"]
    removed = [f"commanders.{key}" for key in list(whole["commanders"])[4:]]
    removed += [f"jordan.cards.{key}" for key in hard[1:]]
    return {"game": "pirates", "format": 1, "name": "Few", "extends": "builtin", "remove": removed}


def post_pack(client, content, name="pack.toml"):
    return client.post("/api/packs", content=content, params={"name": name})


class UploadedPack:
    def __init__(self, client, content, name="pack.toml"):
        response = post_pack(client, content, name)
        assert response.status_code == 201, response.text
        self.created = response.json()
        self.id = self.created["id"]
        self.path = f"/api/packs/{self.id}"
        self.owner = {"Authorization": f"Bearer {self.created['token']}"}
