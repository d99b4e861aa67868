# Skirmish: attacks, Boosts, Extra Effort, statuses and defeat (S3-S6, S10-S12, S17-S21).
# Written from the rules alone, without reading the engine; every value is worked out by hand.

# ---- Pools, ranks and Drawbacks

- title: Each pool follows its own stat, and Speed feeds neither
  game: skirmish
  rule: [S3]
  fighters:
    Ana: {at: [0, 0], stamina: 5, willpower: 1}
    Bok: {at: [9, 0], stamina: 3, willpower: 4}
    Cai: {at: [0, 9], speed: 5}
  expect: {Ana: {sp: 80, wp: 40}, Bok: {sp: 60, wp: 70}, Cai: {sp: 30, wp: 30}}
  steps: []

- title: Damage runs from 3 to 20 by rank and die, comes off the matching pool, and ignores stats
  game: skirmish
  rule: [S4, S10]
  traits: {blade: {}, dread: {type: mental}}
  fighters: {Ana: {at: [0, 0], stamina: 3, willpower: 2, traits: {blade: 1, dread: 5}}, Bok: {at: [1, 0], stamina: 1, willpower: 2}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [1], expect: {Bok: {sp: 37, wp: 50}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: dread, at: Bok, dice: [10], expect: {Bok: {sp: 37, wp: 30}, Ana: {sp: 60, wp: 50}}}

- title: A Trait at rank 0 gives neither its attack nor its Boost
  game: skirmish
  rule: [S4]
  traits: {might: {boost: {name: Mighty, turns: 2}}, blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {might: 0, blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: might, at: Bok, refused: true}
    - {by: Ana, boost: might, at: Ana, refused: true}
    - {by: Ana, attack: blade, at: Bok, dice: [2], expect: {Bok: {sp: 26}}}

- title: A Drawback lifts a Trait of rank 5 to six ranks of damage and range
  game: skirmish
  rule: [S5, S9, S10]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], traits: {bow: 5}, drawbacks: [bow]}, Bok: {at: [12, 0]}, Dru: {at: [0, 13]}}
  steps:
    - {by: Ana, attack: bow, at: Dru, refused: true}
    - {by: Ana, attack: bow, at: Bok, dice: [10], expect: {Bok: {sp: 8}}}

- title: A Drawback helps only its own Trait, and only its own bearer
  game: skirmish
  rule: [S5, S9, S10]
  traits: {blade: {}, bow: {range: ranged}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 1, bow: 1}, drawbacks: [blade]}
    Bok: {at: [1, 0], traits: {blade: 1}}
    Dru: {at: [0, 3]}
  steps:
    - {by: Ana, attack: bow, at: Dru, refused: true}
    - {by: Ana, attack: bow, at: Bok, dice: [5], expect: {Bok: {sp: 23}}}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [5], expect: {Ana: {sp: 23}}}

- title: A Drawback's extra rank outlasts the rounds and a Shake Off
  game: skirmish
  rule: [S5, S17, S18]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}, drawbacks: [blade], statuses: [{name: Dazed, turns: 9}]}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, effort: shake off, status: Dazed, expect: {Ana: {wp: 24}}}
    - {end: [Ana, Bok, Ana, Bok, Ana, Bok]}
    - {by: Ana, attack: blade, at: Bok, dice: [5], expect: {Bok: {sp: 21}}}

# ---- Weaknesses

- title: Both rolls against a Weakness count the Drawback's rank
  game: skirmish
  rule: [S5, S6]
  traits: {dread: {type: mental}}
  fighters: {Ana: {at: [0, 0], traits: {dread: 2}, drawbacks: [dread]}, Bok: {at: [1, 0], weaknesses: [dread]}}
  steps:
    # (3 + 6) + (5 + 6) = 20
    - {by: Ana, attack: dread, at: Bok, dice: [3, 5], expect: {Bok: {sp: 30, wp: 10}}}

- title: A Weakness to another Trait, or the attacker's own Weakness, changes nothing
  game: skirmish
  rule: [S6]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}, flame: {}}
  fighters: {Ana: {at: [0, 0], traits: {frost: 1}, weaknesses: [frost]}, Bok: {at: [1, 0], weaknesses: [flame]}}
  steps:
    - {by: Ana, attack: frost, at: Bok, dice: [6], expect: {Bok: {sp: 22, statuses: {Chilled: 2}}}}

- title: A Weakness can be struck again and again, and its durations do not add up
  game: skirmish
  rule: [S6, S19]
  traits: {frost: {inflicts: {name: Chilled, turns: 3}}, flame: {}}
  fighters: {Ana: {at: [0, 0], traits: {frost: 1}}, Bok: {at: [1, 0], weaknesses: [flame, frost]}}
  steps:
    - {by: Ana, attack: frost, at: Bok, dice: [1, 2], expect: {Bok: {sp: 23, statuses: {Chilled: 6}}}}
    - {end: [Ana, Bok], expect: {Bok: {statuses: {Chilled: 5}}}}
    - {by: Ana, attack: frost, at: Bok, dice: [3, 4], expect: {Bok: {sp: 12, statuses: {Chilled: 6}}}}

- title: A Weakness doubles the new duration before it is compared with the old one
  game: skirmish
  rule: [S6, S19]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}}
  fighters:
    Ana: {at: [0, 0], traits: {frost: 1}}
    Bok: {at: [1, 0], weaknesses: [frost], statuses: [{name: Chilled, turns: 3}]}
    Cai: {at: [0, 9], traits: {frost: 1}}
    Dru: {at: [1, 9], weaknesses: [frost], statuses: [{name: Chilled, turns: 5}]}
  steps:
    - {by: Ana, attack: frost, at: Bok, dice: [2, 2], expect: {Bok: {sp: 22, statuses: {Chilled: 4}}}}
    - {end: [Ana, Bok]}
    - {by: Cai, attack: frost, at: Dru, dice: [2, 2], expect: {Dru: {sp: 22, statuses: {Chilled: 5}}}}

- title: A Weakness to a Trait does not lengthen that Trait's Boost
  game: skirmish
  rule: [S6, S12]
  traits: {flame: {boost: {name: Warm, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {flame: 1}}, Bok: {at: [9, 9]}, Cai: {at: [1, 0], weaknesses: [flame]}}
  steps:
    - {by: Ana, boost: flame, at: Cai, expect: {Cai: {sp: 30, statuses: {Warm: 2}}}}

- title: The second roll against a Weakness is made even when the first would be enough
  game: skirmish
  rule: [S6, S21]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {frost: 1}}, Bok: {at: [1, 0], sp: 4, weaknesses: [frost]}, Dru: {at: [9, 9]}}
  steps:
    - {by: Ana, attack: frost, at: Bok, dice: [9, 3], expect: {Bok: {sp: 0, statuses: {}}}}

# ---- Avoiding

- title: A die equal to the target's Speed is avoided, and one higher lands
  game: skirmish
  rule: [S11]
  traits: {bow: {range: ranged, inflicts: {name: Pinned, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {bow: 5}}, Bok: {at: [4, 0], speed: 5}}
  steps:
    - {end: Bok}
    - {by: Ana, attack: bow, at: Bok, dice: [5], expect: {Bok: {sp: 30, statuses: {}}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: bow, at: Bok, dice: [6], expect: {Bok: {sp: 14, statuses: {Pinned: 2}}}}

- title: A target of Speed 0 avoids nothing, however quick the archer
  game: skirmish
  rule: [S11]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], speed: 5, traits: {bow: 1}}, Bok: {at: [2, 0]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [1], expect: {Bok: {sp: 27}}}

- title: A Mental shot can be avoided too, and the action is spent all the same
  game: skirmish
  rule: [S8, S11]
  traits: {dread: {type: mental, range: ranged}}
  fighters: {Ana: {at: [0, 0], speed: 1, traits: {dread: 2}}, Bok: {at: [3, 0], speed: 1, wp: 1}}
  steps:
    - {by: Ana, attack: dread, at: Bok, dice: [1], expect: {Bok: {sp: 30, wp: 1, at: [3, 0]}, turn: Ana, winner: null}}
    - {by: Ana, attack: dread, at: Bok, refused: true}
    - {by: Ana, move: [0, 6], expect: {Ana: {at: [0, 6]}}}

- title: An avoided shot at a Weakness rolls no second die, and a low second die saves nobody
  game: skirmish
  rule: [S6, S11]
  traits: {bow: {range: ranged, inflicts: {name: Pinned, turns: 1}}}
  fighters: {Ana: {at: [0, 0], speed: 3, traits: {bow: 2}}, Bok: {at: [3, 0], speed: 3, weaknesses: [bow]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [3], expect: {Bok: {sp: 30, statuses: {}}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: bow, at: Bok, dice: [4, 1], expect: {Bok: {sp: 17, statuses: {Pinned: 2}}}}

- title: A target who chooses not to avoid takes both rolls of a Weakness
  game: skirmish
  rule: [S6, S11]
  traits: {bow: {range: ranged, inflicts: {name: Pinned, turns: 2}}}
  fighters: {Ana: {at: [0, 0], speed: 2, traits: {bow: 1}}, Bok: {at: [2, 0], speed: 2, weaknesses: [bow]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [2, 9], avoid: false, expect: {Bok: {sp: 15, statuses: {Pinned: 4}}}}

- title: An avoided shot does not renew the Condition that the target already has
  game: skirmish
  rule: [S11, S19]
  traits: {bow: {range: ranged, inflicts: {name: Pinned, turns: 4}}}
  fighters: {Ana: {at: [0, 0], speed: 2, traits: {bow: 1}}, Bok: {at: [2, 0], speed: 2, statuses: [{name: Pinned, turns: 1}]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [2], expect: {Bok: {sp: 30, statuses: {Pinned: 1}}}}

# ---- Boosts

- title: A Boost reaches an adjacent ally, but not a distant one or an enemy
  game: skirmish
  rule: [S4, S12]
  traits: {ward: {range: ranged, boost: {name: Warded, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {ward: 3}}, Bok: {at: [0, 1]}, Cai: {at: [2, 2]}}
  steps:
    - {by: Ana, boost: ward, at: Bok, refused: true}
    - {by: Ana, boost: ward, at: Cai, refused: true}
    - {by: Ana, move: [1, 1]}
    - {by: Ana, boost: ward, at: Cai, expect: {Cai: {statuses: {Warded: 2}}, Ana: {statuses: {}}}}

- title: A Boost is the turn's action, and neither use of a Trait brings the other's status
  game: skirmish
  rule: [S4, S8, S12]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}, boost: {name: Cool, turns: 3}}}
  fighters: {Ana: {at: [0, 0], traits: {frost: 1}}, Bok: {at: [1, 0], traits: {frost: 1}}, Cai: {at: [0, 1]}}
  steps:
    - {by: Ana, boost: frost, at: Ana, expect: {Ana: {sp: 30, wp: 30, statuses: {Cool: 3}}}}
    - {by: Ana, attack: frost, at: Bok, refused: true}
    - {by: Ana, boost: frost, at: Cai, refused: true}
    - {end: Ana}
    - {by: Bok, attack: frost, at: Cai, dice: [4], expect: {Cai: {sp: 24, statuses: {Chilled: 2}}, Bok: {statuses: {}}}}
    - {by: Bok, boost: frost, at: Bok, refused: true}

- title: A one-turn Boon from an ally serves for the bearer's next turn and no more
  game: skirmish
  rule: [S12, S19, S20]
  traits: {might: {boost: {name: Mighty, turns: 1, dealt: 50}}, blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {might: 1}}, Bok: {at: [2, 0]}, Cai: {at: [1, 0], traits: {blade: 1}}}
  steps:
    - {by: Ana, boost: might, at: Cai}
    - {end: [Ana, Bok], expect: {Cai: {statuses: {Mighty: 1}}}}
    - {by: Cai, attack: blade, at: Bok, dice: [6], expect: {Bok: {sp: 18}}}
    - {end: Cai, expect: {Cai: {statuses: {}}}}
    - {end: [Ana, Bok]}
    - {by: Cai, attack: blade, at: Bok, dice: [6], expect: {Bok: {sp: 10}}}

- title: The same Boon from two Traits counts once, with the longer duration
  game: skirmish
  rule: [S12, S19, S20]
  traits:
    hymn: {boost: {name: Mighty, turns: 4, dealt: 50}}
    cheer: {boost: {name: Mighty, turns: 2, dealt: 50}}
  fighters: {Ana: {at: [0, 0], traits: {hymn: 1}}, Bok: {at: [1, 0]}, Cai: {at: [0, 1], traits: {cheer: 1}}}
  steps:
    - {by: Ana, boost: hymn, at: Ana}
    - {end: [Ana, Bok]}
    - {by: Cai, boost: cheer, at: Ana, expect: {Ana: {statuses: {Mighty: 4}}}}
    - {end: Cai}
    - {by: Ana, attack: hymn, at: Bok, dice: [8], expect: {Bok: {sp: 15}}}
    - {end: Ana, expect: {Ana: {statuses: {Mighty: 3}}}}

# ---- Surge and Reroll

- title: Surge is paid in SP from the maximum, even for a Mental attack
  game: skirmish
  rule: [S17]
  traits: {dread: {type: mental}}
  fighters: {Ana: {at: [0, 0], stamina: 5, sp: 20, traits: {dread: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: dread, at: Bok, dice: [5], efforts: [surge], expect: {Ana: {sp: 12, wp: 30}, Bok: {sp: 30, wp: 20}}}

- title: Surge lasts for one attack, and can be bought again on a later turn
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [2], efforts: [surge], expect: {Ana: {sp: 27}, Bok: {sp: 23}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: blade, at: Bok, dice: [2], expect: {Ana: {sp: 27}, Bok: {sp: 19}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: blade, at: Bok, dice: [2], efforts: [surge], expect: {Ana: {sp: 24}, Bok: {sp: 12}}}

- title: Surge is added once against a Weakness, not to each roll
  game: skirmish
  rule: [S6, S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 2}}, Bok: {at: [1, 0], weaknesses: [blade]}}
  steps:
    # (3 + 4) + (5 + 4) + 3 = 19
    - {by: Ana, attack: blade, at: Bok, dice: [3, 5], efforts: [surge], expect: {Ana: {sp: 27}, Bok: {sp: 11}}}

- title: Surge is added before the multiplier
  game: skirmish
  rule: [S17, S20]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0], statuses: [{name: Exposed, turns: 3, taken: 100}]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [4], efforts: [surge], expect: {Bok: {sp: 12}}}

- title: Surge does not raise the die, so the shot is avoided and the cost is lost
  game: skirmish
  rule: [S11, S17]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], speed: 2, traits: {bow: 2}}, Bok: {at: [3, 0], speed: 2}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [2], efforts: [surge], expect: {Ana: {sp: 27}, Bok: {sp: 30}}}

- title: A Reroll is paid in WP from the maximum, and stands even when it is worse
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], willpower: 4, wp: 20, traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [9, 2], efforts: [reroll], expect: {Ana: {sp: 30, wp: 13}, Bok: {sp: 26}}}

- title: The rerolled die decides avoiding, for better and for worse
  game: skirmish
  rule: [S11, S17]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], speed: 3, traits: {bow: 2}}, Bok: {at: [3, 0], speed: 3}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [1, 4], efforts: [reroll], expect: {Ana: {wp: 27}, Bok: {sp: 22}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: bow, at: Bok, dice: [8, 3], efforts: [reroll], expect: {Ana: {wp: 24}, Bok: {sp: 22}}}

- title: Against a Weakness only the first die is rerolled, and a low reroll ends the rolling
  game: skirmish
  rule: [S6, S11, S17]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], speed: 2, traits: {bow: 1}}, Bok: {at: [2, 0], speed: 2, weaknesses: [bow]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [5, 2], efforts: [reroll], expect: {Bok: {sp: 30}}}
    - {end: [Ana, Bok]}
    # (7 + 2) + (2 + 2) = 13
    - {by: Ana, attack: bow, at: Bok, dice: [1, 7, 2], efforts: [reroll], expect: {Ana: {wp: 24}, Bok: {sp: 17}}}

- title: A Surge declared before a Reroll still counts, and each may leave exactly 1
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 4, wp: 4, traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [2, 7], efforts: [surge, reroll], expect: {Ana: {sp: 1, wp: 1}, Bok: {sp: 18}, winner: null}}

# In the next four scenes the first die is rolled, and it is the Extra Effort that is refused.

- title: A Surge that would leave no SP is refused
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], stamina: 2, sp: 5, traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [5], efforts: [surge], refused: true}

- title: A Reroll that would leave no WP is refused
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], willpower: 2, wp: 5, traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [5], efforts: [reroll], refused: true}

- title: A second Surge on the same attack is refused
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [5], efforts: [surge, surge], refused: true}

- title: A second Reroll on the same attack is refused
  game: skirmish
  rule: [S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [1, 2], efforts: [reroll, reroll], refused: true}

# ---- Sprint and Shake Off

- title: A Sprint may leave 1 SP but not 0, measured against a large maximum
  game: skirmish
  rule: [S3, S17]
  fighters: {Ana: {at: [0, 0], stamina: 5, sp: 8}, Bok: {at: [9, 9], stamina: 5, sp: 9, wp: 1}}
  steps:
    - {by: Ana, effort: sprint, refused: true}
    - {by: Ana, move: [6, 0], refused: true}
    - {end: Ana}
    - {by: Bok, effort: sprint, expect: {Bok: {sp: 1, wp: 1}}}

- title: Shake Off removes the one Condition named, once a turn
  game: skirmish
  rule: [S17, S19]
  fighters: {Ana: {at: [0, 0], willpower: 2, statuses: [{name: Dazed, turns: 4}, {name: Pinned, turns: 4}]}, Bok: {at: [9, 0]}}
  steps:
    - {by: Ana, effort: shake off, status: Pinned, expect: {Ana: {sp: 30, wp: 40, statuses: {Dazed: 4}}}}
    - {by: Ana, effort: shake off, status: Dazed, refused: true}
    - {end: [Ana, Bok], expect: {Ana: {statuses: {Dazed: 3}}}}
    - {by: Ana, effort: shake off, status: Dazed, expect: {Ana: {wp: 30, statuses: {}}}}

- title: Shake Off is refused when it would cost the last WP
  game: skirmish
  rule: [S17]
  fighters: {Ana: {at: [0, 0], willpower: 5, wp: 16, statuses: [{name: Dazed, turns: 4}]}, Bok: {at: [9, 0]}}
  steps:
    - {by: Ana, effort: shake off, status: Dazed, refused: true}

- title: Shake Off cannot take a Boon or another's Condition, and a refusal does not use it up
  game: skirmish
  rule: [S17, S18]
  traits: {might: {boost: {name: Mighty, turns: 2}}}
  fighters:
    Ana: {at: [0, 0], traits: {might: 1}, statuses: [{name: Dazed, turns: 3}]}
    Bok: {at: [9, 0]}
    Cai: {at: [0, 1], statuses: [{name: Pinned, turns: 3}]}
  steps:
    - {by: Ana, boost: might, at: Ana}
    - {by: Ana, effort: shake off, status: Mighty, refused: true}
    - {by: Ana, effort: shake off, status: Pinned, refused: true}
    - {by: Cai, effort: shake off, status: Pinned, refused: true}
    - {by: Ana, effort: shake off, status: Dazed, expect: {Ana: {wp: 24, statuses: {Mighty: 2}}}}

- title: A Condition shaken off can be inflicted afresh, at its new duration
  game: skirmish
  rule: [S17, S19]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}}
  fighters: {Ana: {at: [0, 0], statuses: [{name: Chilled, turns: 6}]}, Bok: {at: [1, 0], traits: {frost: 1}}}
  steps:
    - {by: Ana, effort: shake off, status: Chilled}
    - {end: Ana}
    - {by: Bok, attack: frost, at: Ana, dice: [1], expect: {Ana: {sp: 27, wp: 24, statuses: {Chilled: 2}}}}

- title: All four kinds of Extra Effort fit in one turn, and the shaken Condition stops at once
  game: skirmish
  rule: [S17, S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], stamina: 2, willpower: 1, traits: {blade: 2}, statuses: [{name: Feeble, turns: 3, dealt: -50}]}
    Bok: {at: [9, 0]}
  steps:
    - {by: Ana, effort: shake off, status: Feeble, expect: {Ana: {wp: 32}}}
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 45}}}
    - {by: Ana, move: [8, 0]}
    - {by: Ana, attack: blade, at: Bok, dice: [2, 8], efforts: [reroll, surge], expect: {Ana: {sp: 40, wp: 28}, Bok: {sp: 15}}}

# ---- Durations and stacking

- title: Durations fall only at the end of the bearer's own turns, each by itself
  game: skirmish
  rule: [S19]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0], statuses: [{name: Dazed, turns: 1}, {name: Pinned, turns: 2}]}, Cai: {at: [0, 9]}}
  steps:
    - {end: Ana, expect: {Bok: {statuses: {Dazed: 1, Pinned: 2}}}}
    - {end: Bok, expect: {Bok: {statuses: {Pinned: 1}}}}
    - {end: [Cai, Ana], expect: {Bok: {statuses: {Pinned: 1}}}}
    - {end: Bok, expect: {Bok: {statuses: {}}}}

- title: A longer duration replaces a shorter one, and the percentage still counts once
  game: skirmish
  rule: [S19, S20]
  traits: {jab: {inflicts: {name: Exposed, turns: 3, taken: 50}}}
  fighters: {Ana: {at: [0, 0], traits: {jab: 1}}, Bok: {at: [1, 0], statuses: [{name: Exposed, turns: 1, taken: 50}]}}
  steps:
    - {by: Ana, attack: jab, at: Bok, dice: [2], expect: {Bok: {sp: 24, statuses: {Exposed: 3}}}}
    - {end: [Ana, Bok], expect: {Bok: {statuses: {Exposed: 2}}}}
    - {by: Ana, attack: jab, at: Bok, dice: [6], expect: {Bok: {sp: 12, statuses: {Exposed: 3}}}}

- title: A secondary effect changes the next blow, not the one that brought it
  game: skirmish
  rule: [S10, S20]
  traits: {jab: {inflicts: {name: Exposed, turns: 1, taken: 50}}, blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {jab: 1}}, Cai: {at: [2, 0], traits: {blade: 1}}, Dru: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: jab, at: Dru, dice: [6], expect: {Dru: {sp: 22, statuses: {Exposed: 1}}}}
    - {end: Ana}
    - {by: Cai, attack: blade, at: Dru, dice: [6], expect: {Dru: {sp: 10}}}
    - {end: [Cai, Dru], expect: {Dru: {statuses: {}}}}

# ---- Multipliers and rounding

- title: The attacker's and the defender's percentages are added, not multiplied
  game: skirmish
  rule: [S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 3}, statuses: [{name: Enraged, turns: 3, dealt: 50}]}
    Bok: {at: [1, 0], statuses: [{name: Numb, turns: 3, taken: -25}]}
  steps:
    # 15 x 125% = 18.75
    - {by: Ana, attack: blade, at: Bok, dice: [9], expect: {Bok: {sp: 12}}}

- title: Only what the attacker deals and what the defender takes are counted
  game: skirmish
  rule: [S20]
  traits: {dread: {type: mental}}
  fighters:
    Ana: {at: [0, 0], traits: {dread: 1}, statuses: [{name: Reckless, turns: 3, dealt: 20, taken: 70}]}
    Bok: {at: [1, 0], traits: {dread: 1}, statuses: [{name: Dazed, turns: 3, dealt: -40, taken: 30}]}
  steps:
    - {by: Ana, attack: dread, at: Bok, dice: [8], expect: {Bok: {wp: 15}}}
    - {end: Ana}
    - {by: Bok, attack: dread, at: Ana, dice: [8], expect: {Ana: {wp: 17}}}

- title: Percentages that sum to less than nothing still leave half, rounded down
  game: skirmish
  rule: [S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 1}, statuses: [{name: Feeble, turns: 3, dealt: -75}]}
    Bok: {at: [1, 0], statuses: [{name: Numb, turns: 3, taken: -75}]}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [1], expect: {Bok: {sp: 29}}}
    - {end: [Ana, Bok]}
    - {by: Ana, attack: blade, at: Bok, dice: [9], expect: {Bok: {sp: 24}}}

- title: Only the total is clamped, not each side's share
  game: skirmish
  rule: [S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 1}, statuses: [{name: Enraged, turns: 3, dealt: 100}, {name: Wild, turns: 3, dealt: 60}]}
    Bok: {at: [1, 0], statuses: [{name: Numb, turns: 3, taken: -90}]}
  steps:
    # 100 + 100 + 60 - 90 = 170%
    - {by: Ana, attack: blade, at: Bok, dice: [8], expect: {Bok: {sp: 13}}}

- title: A Boon and a Condition on the same defender go into the one sum
  game: skirmish
  rule: [S12, S20]
  traits: {ward: {boost: {name: Warded, turns: 1, taken: -50}}, blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {ward: 1}, statuses: [{name: Exposed, turns: 3, taken: 50}]}
    Bok: {at: [1, 0], traits: {blade: 2}}
  steps:
    - {by: Ana, boost: ward, at: Ana}
    - {end: Ana, expect: {Ana: {statuses: {Warded: 1, Exposed: 2}}}}
    - {by: Bok, attack: blade, at: Ana, dice: [7], expect: {Ana: {sp: 19}}}

- title: The two rolls of a Weakness are added before anything is rounded
  game: skirmish
  rule: [S6, S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 1}, statuses: [{name: Feeble, turns: 3, dealt: -50}]}
    Bok: {at: [1, 0], weaknesses: [blade]}
  steps:
    # (5 + 7) x 50% = 6, where rounding each would give 5
    - {by: Ana, attack: blade, at: Bok, dice: [3, 5], expect: {Bok: {sp: 24}}}

- title: A Weakness is no status multiplier, so its two rolls can still be doubled
  game: skirmish
  rule: [S5, S6, S17, S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 3}, drawbacks: [blade], statuses: [{name: Enraged, turns: 3, dealt: 75}]}
    Bok: {at: [1, 0], stamina: 5, weaknesses: [blade], statuses: [{name: Exposed, turns: 3, taken: 75}]}
  steps:
    # ((9 + 8) + (6 + 8) + 3) x 200% = 68
    - {by: Ana, attack: blade, at: Bok, dice: [2, 9, 6], efforts: [reroll, surge], expect: {Bok: {sp: 12}}}

- title: A product that is exactly a whole number is not rounded down to the one below
  game: skirmish
  rule: [S17, S20]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], traits: {blade: 5}, drawbacks: [blade]}
    Bok: {at: [1, 0], statuses: [{name: Exposed, turns: 3, taken: 16}]}
  steps:
    # 25 x 116% = 29 exactly; floating point makes it 28.999...
    - {by: Ana, attack: blade, at: Bok, dice: [10], efforts: [surge], expect: {Bok: {sp: 1}}}

- title: Damage multipliers leave the cost of Extra Effort alone
  game: skirmish
  rule: [S17, S20]
  fighters: {Ana: {at: [0, 0], statuses: [{name: Exposed, turns: 3, taken: 100}]}, Bok: {at: [9, 0]}}
  steps:
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 27}}}
    - {by: Ana, effort: shake off, status: Exposed, expect: {Ana: {wp: 24}}}

# ---- Defeat

- title: A defender left with 1 takes the secondary effect, and one left with 0 does not
  game: skirmish
  rule: [S10, S21]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}}
  fighters:
    Ana: {at: [0, 0], traits: {frost: 1}}
    Bok: {at: [1, 0], sp: 8}
    Cai: {at: [0, 9], traits: {frost: 1}}
    Dru: {at: [1, 9], sp: 7}
  steps:
    - {by: Ana, attack: frost, at: Bok, dice: [5], expect: {Bok: {sp: 1, statuses: {Chilled: 2}}}}
    - {end: [Ana, Bok]}
    - {by: Cai, attack: frost, at: Dru, dice: [5], expect: {Dru: {sp: 0, wp: 30, statuses: {}}, winner: null}}
    - {end: Cai, expect: {turn: Ana, round: 2}}

- title: Defeat clears Boons and Conditions, and spare damage does not spill into the other pool
  game: skirmish
  rule: [S21]
  traits: {might: {boost: {name: Mighty, turns: 5}}, dread: {type: mental}}
  fighters:
    Ana: {at: [0, 0], wp: 2, traits: {might: 1}, statuses: [{name: Dazed, turns: 5}]}
    Bok: {at: [1, 0], traits: {dread: 5}}
    Cai: {at: [0, 9]}
  steps:
    - {by: Ana, boost: might, at: Ana}
    - {end: Ana, expect: {Ana: {statuses: {Mighty: 5, Dazed: 4}}}}
    - {by: Bok, attack: dread, at: Ana, dice: [10], expect: {Ana: {sp: 30, wp: 0, at: [0, 0], statuses: {}}, winner: null}}

- title: What a fallen fighter gave to others runs its course
  game: skirmish
  rule: [S19, S21]
  traits: {frost: {inflicts: {name: Chilled, turns: 4}, boost: {name: Cool, turns: 4}}, blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 3, traits: {frost: 1}}, Bok: {at: [1, 0], traits: {blade: 1}}, Cai: {at: [0, 1]}}
  steps:
    - {by: Ana, boost: frost, at: Cai}
    - {end: [Ana, Bok, Cai]}
    - {by: Ana, attack: frost, at: Bok, dice: [1]}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [1], expect: {Ana: {sp: 0}, Bok: {statuses: {Chilled: 4}}, Cai: {statuses: {Cool: 3}}}}
    - {end: [Bok, Cai], expect: {turn: Bok, round: 3, Bok: {statuses: {Chilled: 3}}, Cai: {statuses: {Cool: 2}}}}

- title: A side loses when its last fighter falls, by whichever pool
  game: skirmish
  rule: [S7, S21]
  traits: {blade: {}, dread: {type: mental}}
  fighters:
    Ana: {at: [0, 0], sp: 6}
    Bok: {at: [1, 0], traits: {blade: 1}}
    Cai: {at: [0, 9], wp: 6}
    Dru: {at: [1, 9], traits: {dread: 1}}
  steps:
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [4], expect: {Ana: {sp: 0}, winner: null}}
    - {end: [Bok, Cai]}
    - {by: Dru, attack: dread, at: Cai, dice: [4], expect: {Cai: {sp: 30, wp: 0}, winner: foes}}

- title: SP spent on a Sprint brings defeat that much nearer
  game: skirmish
  rule: [S17, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 8}, Bok: {at: [9, 0], traits: {blade: 1}}}
  steps:
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 5}}}
    - {by: Ana, move: [8, 0]}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [3], expect: {Ana: {sp: 0}, winner: foes}}
