"""This module says which scenery each figure stands in, on the compendium's pages."""

_DWELLERS = {
    "meadow": "hylian octorok takkuri bandit yellow-chuchu keaton beetle straw-knight",
    "forest": "kokiri deku-baba mad-scrub camo-goblin moblin thistle-imp poacher bear owl sprite toadstool",
    "village": "human granary-rat toll-ogre villager elder merchant guard child noble scholar",
    "cave": "keese goriya like-like queen-gohma clatterbones golem",
    "shrine": "sheikah ethereal-totem redead empty-armor stalchild",
    "water-hall": "zora bago-bago dark-link",
    "tower": "regal-mothula black-wizzrobe magpie-queen darknut",
    "desert": "gerudo serpent",
    "snow": "freezard wolfos moor-wolf",
    "volcano": "goron baby-dodongo king-dodongo cinder-drake",
    "lair": "twili acheman stalfos-knight shade",
    "marsh": "lizalfos poe marsh-wisp hedge-hexer",
}
HABITATS = {figure: scenery for scenery, figures in _DWELLERS.items() for figure in figures.split()}
