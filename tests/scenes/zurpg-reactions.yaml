- title: A tie is rolled off before anyone is asked
  rule: [D5]
  fighters: {Ana: {reroll_points: 1}, Bok: {reroll_points: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [4, 6], Bok: [4, 3]}, asked: [Bok], expect: {Bok: {hearts: 17, reroll_points: 1}}}

- title: A worse reroll stands and earns no second try
  rule: [D5]
  fighters: {Ana: {reroll_points: 1}, Bok: {reroll_points: 3}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [6], Bok: [5, 1]}, reroll: [Bok], asked: [Bok], expect: {Bok: {hearts: 15, reroll_points: 2}}}

- title: A reroll into a tie is rolled off, and then the other side is asked
  rule: [D5, D3]
  fighters: {Ana: {reroll_points: 2}, Bok: {reroll_points: 2}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [6, 2, 9], Bok: [3, 6, 5]}, reroll: [Bok, Ana], asked: [Bok, Ana], expect: {Ana: {reroll_points: 1}, Bok: {hearts: 16, reroll_points: 1}}}

- title: An attacker's reroll counts against one defender only
  rule: [D5, P3]
  fighters: {Ana: {reroll_points: 2}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [3, 9], Bok: [5], Dru: [4]}, reroll: [Ana], asked: [Ana, Ana], expect: {Ana: {reroll_points: 1}, Bok: {hearts: 16}, Dru: {hearts: 20}}}

- title: An attacker out of points is not asked for the next defender
  rule: [D5]
  fighters: {Ana: {reroll_points: 1}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [3, 9], Bok: [5], Dru: [4]}, reroll: [Ana], asked: [Ana]}

- title: Every first tie is rolled off before the first reroll
  rule: [P3, D4]
  fighters: {Ana: {reroll_points: 1}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [3, 4, 9], Bok: [5], Dru: [3, 2]}, reroll: [Ana], asked: [Ana], expect: {Bok: {hearts: 16}, Dru: {hearts: 18}}}

- title: Rerolls are settled defender by defender in turn order
  rule: [P3, D5]
  fighters: {Ana: {reroll_points: 2}, Bok: {reroll_points: 1}, Dru: {initiative: 8, reroll_points: 1}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [5, 8], Dru: [2, 7], Bok: [3]}, reroll: [Dru, Ana], asked: [Dru, Ana, Bok], expect: {Dru: {hearts: 19}, Bok: {hearts: 18}}}

- title: Ties are rolled off in turn order, a newcomer's too
  rule: [D4, T6]
  fighters: {Ana: {}, Bok: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {join: Dru, as: {initiative: 8}}
    - {by: Ana, use: spin, rolls: {Ana: [3, 2, 5, 9], Dru: [3, 2, 1], Bok: [3, 1]}, expect: {Dru: {hearts: 16}, Bok: {hearts: 12}}}

- title: Penumbra's Curse doubles a rerolled defence and never an attack
  rule: [N21, D5]
  fighters: {Ana: {effects: [Penumbra's Curse]}, Bok: {reroll_points: 1, effects: [Penumbra's Curse]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [6], Bok: [2, 8, 9, 4]}, reroll: [Bok], expect: {Bok: {hearts: 18, reroll_points: 0}}}

- title: An empty pool is offered no reroll on either side
  rule: [P2]
  fighters: {Ana: {courage: 0, reroll_points: 1}, Bok: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Bok: [0, 1]}, asked: []}
    - {end: Ana}
    - {by: Bok, use: hit, at: Ana, rolls: {Bok: [2]}, asked: [], expect: {Ana: {hearts: 18}}}

- title: A counter is earned by the last roll
  rule: [K2, D3, D5]
  fighters: {Ana: {}, Bok: {counter: true, reroll_points: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [5, 2], Bok: [5, 4]}, asked: [Bok]}
    - {end: [Ana, Bok]}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3, 1], Bok: [1, 6, 4]}, reroll: [Bok], counter: {by: Bok, use: hit}, asked: [Bok, Bok], expect: {Ana: {hearts: 17}}}

- title: An attacker's reroll can take a counter away
  rule: [K2, D5]
  fighters: {Ana: {reroll_points: 1}, Bok: {counter: true}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 4], Bok: [6]}, reroll: [Ana], asked: [Ana]}

- title: A counter has rerolls of its own
  rule: [P2, D5]
  fighters: {Ana: {reroll_points: 1}, Bok: {counter: true, reroll_points: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 3], Bok: [4, 2, 7]}, reroll: [Bok], counter: {by: Bok, use: hit}, asked: [Ana, Bok, Bok, Ana], expect: {Ana: {hearts: 16, reroll_points: 1}, Bok: {reroll_points: 0}}}

- title: A counter pays, burns, sparks and chills like any attack
  rule: [P2, A9, A10]
  field: Frozen Field
  fighters: {Ana: {effects: [Burned]}, Bok: {counter: true, effects: [Burned, Cursed, Sparking, Blinded]}}
  abilities: {bolt: {magic: 3}}
  steps:
    - {by: Ana, use: hit, at: Bok, d3: {Bok: [2]}, rolls: {Ana: [1, 1], Bok: [4, 5]}, counter: {by: Bok, use: bolt}, expect: {Ana: {hearts: 13, bonuses: {attack_dice: -2}}, Bok: {hearts: 15, magic: 7, bonuses: {attack_dice: -2}}}}

- title: A counter can be dodged
  rule: [P2, N19]
  fighters: {Ana: {effects: [Disillusion]}, Bok: {counter: true}}
  steps:
    - {by: Ana, use: hit, at: Bok, d3: {Ana: [1]}, rolls: {Ana: [1], Bok: [4]}, counter: {by: Bok, use: hit}, expect: {Ana: {hearts: 20, effects: []}}}

- title: A counter meets Shield, Effect Block and Thorns
  rule: [P2, N2, N4, N14]
  fighters: {Ana: {effects: [Shield, Effect Block, Thorns]}, Bok: {counter: true}}
  abilities: {torch: {gives: [Burned]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 1], Bok: [4, 7]}, counter: {by: Bok, use: torch}, expect: {Ana: {hearts: 17, effects: []}, Bok: {hearts: 14}}}

- title: A Cover takes a counter
  rule: [P2, K1]
  fighters: {Ana: {counter: true}, Bok: {counter: true}, Cai: {}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hit, at: Bok, rolls: {Cai: [1], Bok: [4, 5], Ana: [2]}, counter: {by: Bok, use: hit}, expect: {Ana: {hearts: 17, covering: null}, Cai: {hearts: 20}}}

- title: A coverer may counter and keeps the Cover
  rule: [K1, K2]
  fighters: {Ana: {counter: true}, Bok: {}, Cai: {counter: true}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Bok, use: hit, at: Cai, rolls: {Bok: [1, 1], Ana: [2, 4]}, counter: {by: Ana, use: hit}, asked: [Ana], expect: {Ana: {covering: Cai}, Bok: {hearts: 17}}}

- title: A sweeping counter aims at the attacker alone and sparks
  rule: [K2, P2, N10]
  fighters: {Ana: {}, Bok: {counter: true, effects: [Sparking]}, Cai: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 1], Bok: [4, 5]}, counter: {by: Bok, use: spin}, expect: {Ana: {hearts: 15}, Cai: {hearts: 20}}}

- title: No counter is offered without a legal attack
  rule: [K2, N11, N18]
  fighters: {Ana: {}, Bok: {counter: true, effects: [Immobilized, Silenced]}}
  abilities: {bolt: {spell: true, magic: 1, reach: ranged}, volley: {reach: ranged, charge: 1}, blast: {reach: ranged, magic: 11}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, asked: []}

- title: A fighter taunted by another cannot counter
  rule: [K2, P2, N12]
  fighters: {Ana: {}, Bok: {counter: true}, Cai: {}}
  abilities: {jeer: {damage: none, gives: [Taunted]}, spin: {targets: enemies}}
  steps:
    - {by: Ana, use: jeer, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hit, at: Bok, rolls: {Cai: [1], Bok: [4]}, asked: []}
    - {end: Cai}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, asked: [Bok]}

- title: A defender killed by Sparking does not counter
  rule: [A9, A10]
  fighters: {Ana: {effects: [Sparking]}, Bok: {hearts: 1, counter: true}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, asked: [], expect: {Bok: {hearts: 0}}}

- title: An attacker killed by Burned is not countered
  rule: [A9, A10, H5]
  fighters: {Ana: {hearts: 1, effects: [Burned]}, Bok: {counter: true}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, asked: [], expect: {turn: Bok}}

- title: Counters are offered in turn order
  rule: [A10]
  fighters: {Ana: {}, Bok: {counter: true}, Dru: {initiative: 8, counter: true}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [1, 1], Dru: [4], Bok: [4, 3]}, counter: {by: Bok, use: hit}, asked: [Dru, Bok], expect: {Ana: {hearts: 18}}}

- title: A fatal counter ends the turn and leaves no second counter
  rule: [A10, T2]
  fighters: {Ana: {hearts: 2}, Bok: {counter: true}, Cai: {}, Dru: {counter: true}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [1, 1], Bok: [4, 3], Dru: [4]}, counter: {by: Bok, use: hit}, asked: [Bok], expect: {turn: Bok, Ana: {hearts: 0}}}
    - {by: Bok, use: hit, at: Cai, rolls: {Bok: [3], Cai: [1]}, expect: {Cai: {hearts: 18}}}

- title: A counter whose cost kills is lost and can lose the battle
  rule: [P2, A2, T8]
  fighters: {Ana: {}, Bok: {hearts: 3, counter: true, effects: [Cursed]}}
  abilities: {bolt: {magic: 3}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, counter: {by: Bok, use: bolt}, expect: {winner: party, Ana: {hearts: 20}}}

- title: A counter leaves charge and the attacker's second action alone
  rule: [K2, T3]
  fighters: {Ana: {}, Bok: {counter: true}}
  abilities: {quake: {charge: 2}}
  steps:
    - {end: Ana}
    - {by: Bok, charge: quake}
    - {by: Bok, charge: quake}
    - {end: Bok}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 1], Bok: [4, 3]}, counter: {by: Bok, use: hit}}
    - {by: Ana, charge: quake}
    - {end: Ana}
    - {by: Bok, use: quake, at: Ana, rolls: {Bok: [3], Ana: [1]}, expect: {Ana: {hearts: 16}}}

- title: A Delayed counter lands two turns later and still cannot be countered
  rule: [P2, N13, K2]
  fighters: {Ana: {counter: true}, Bok: {counter: true, effects: [Delayed]}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, counter: {by: Bok, use: hit}, expect: {Bok: {effects: []}}}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Bok: [1], Ana: [6]}, asked: [], expect: {turn: Ana}}

- title: A Delayed attack can be rerolled and countered before the round ends
  rule: [N13, K2, N25]
  field: Reversal
  fighters: {Ana: {effects: [Delayed]}, Bok: {counter: true}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [3, 1], Bok: [1, 6, 5]}, reroll: [Bok], counter: {by: Bok, use: hit}, asked: [Bok, Ana, Bok, Ana], expect: {round: 2, turn: Ana, Ana: {hearts: 16, reroll_points: 1}, Bok: {reroll_points: 1}}}

- title: A Delayed counter counts from the turn it was earned in
  rule: [N13, P2]
  fighters: {Ana: {}, Bok: {counter: true, effects: [Delayed]}, Cai: {}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [4]}, counter: {by: Bok, use: hit}}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Bok: [5], Ana: [1]}, expect: {turn: Dru, Ana: {hearts: 16}}}

- title: The last in a chain of Covers takes the attack
  rule: [K1]
  fighters: {Ana: {}, Eve: {side: party, initiative: 8}, Bok: {}, Cai: {}, Dru: {}}
  steps:
    - {by: Ana, use: cover, at: Eve}
    - {end: Ana}
    - {by: Eve, use: cover, at: Cai}
    - {end: Eve}
    - {by: Bok, use: hit, at: Cai, rolls: {Bok: [4], Ana: [1]}, expect: {Ana: {hearts: 17, covering: null}, Eve: {hearts: 20, covering: Cai}}}
    - {end: [Bok, Cai]}
    - {by: Dru, use: hit, at: Cai, rolls: {Dru: [3], Eve: [1]}, expect: {Eve: {hearts: 18, covering: null}, Cai: {hearts: 20}}}

- title: A chain cannot close and takes a sweep once
  rule: [K1]
  fighters: {Ana: {}, Eve: {side: party, initiative: 8}, Cai: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: cover, at: Ana, refused: true}
    - {by: Ana, use: cover, at: Eve}
    - {end: Ana}
    - {by: Eve, use: cover, at: Cai}
    - {end: Eve}
    - {by: Cai, use: cover, at: Ana, refused: true}
    - {end: Cai}
    - {by: Dru, use: spin, rolls: {Dru: [4], Ana: [1]}, expect: {Ana: {hearts: 17}, Eve: {hearts: 20}, Cai: {hearts: 20}}}

- title: A new coverer replaces the old, and covering another ends the first
  rule: [K1]
  fighters: {Ana: {}, Eve: {side: party, initiative: 8}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Eve, use: cover, at: Cai, expect: {Ana: {covering: null}, Eve: {covering: Cai}}}
    - {by: Eve, use: cover, at: Ana, expect: {Eve: {covering: Ana}}}
    - {end: Eve}
    - {by: Bok, use: hit, at: Cai, rolls: {Bok: [4], Cai: [1]}, expect: {Cai: {hearts: 17}}}

- title: Redirected defenders roll in their own turn order
  rule: [K1, D4, A5]
  fighters: {Ana: {}, Eve: {side: party, initiative: 8}, Cai: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {end: [Ana, Eve]}
    - {by: Cai, use: cover, at: Ana}
    - {end: Cai}
    - {by: Dru, use: spin, rolls: {Dru: [3, 5, 9], Eve: [3, 1], Cai: [3, 1]}, expect: {Ana: {hearts: 20}, Eve: {hearts: 16}, Cai: {hearts: 12}}}

- title: A Cover that Blinded spoils leaves the old one
  rule: [P5, N16]
  fighters: {Ana: {effects: [Blinded]}, Eve: {side: party, initiative: 8}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: cover, at: Cai, d3: {Ana: [2]}}
    - {by: Ana, use: cover, at: Eve, d3: {Ana: [1]}, expect: {Ana: {covering: Cai}}}

- title: Immobilized ends the bearer's Cover but not one over them
  rule: [N11, K1]
  fighters: {Ana: {}, Bok: {}, Cai: {}}
  abilities: {root: {support: true, gives: [Immobilized]}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {by: Ana, use: root, at: Cai, expect: {Ana: {covering: Cai}, Cai: {effects: [Immobilized]}}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: root, at: Ana, expect: {Ana: {covering: null}}}

- title: A Cover ends when the covered one dies and cannot be renewed
  rule: [K1, H5]
  fighters: {Ana: {}, Bok: {}, Cai: {hearts: 2, effects: [+1 Bleeding]}}
  abilities: {mend: {support: true, heals: 3}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: [Ana, Bok, Cai], expect: {Ana: {covering: null}}}
    - {by: Ana, use: cover, at: Cai, refused: true}
    - {by: Ana, use: mend, at: Cai, refused: true}

- title: A Cover ends when the coverer leaves, and does not redirect an Escape
  rule: [K1, K3]
  fighters: {Ana: {}, Bok: {}, Cai: {}, Dru: {}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Bok, use: cover, at: Dru}
    - {by: Bok, use: escape, rolls: {Bok: [4], Ana: [1], Cai: [2]}, expect: {Ana: {covering: Cai}, Bok: {present: false, covering: null}}}
    - {by: Cai, use: hit, at: Bok, refused: true}
    - {by: Cai, use: escape, rolls: {Cai: [4], Dru: [1]}, expect: {Ana: {covering: null}}}

- title: Escape is untouched by the steps of an attack
  rule: [K3]
  field: Frozen Field
  fighters: {Ana: {effects: [Blinded, Burned, Delayed, Sparking]}, Bok: {counter: true, effects: [Burned, Disillusion, Thorns]}}
  steps:
    - {by: Ana, use: escape, rolls: {Ana: [1], Bok: [5]}, asked: [], expect: {Ana: {hearts: 20, present: true, bonuses: {}, effects: [Blinded, Burned, Delayed, Sparking]}, Bok: {hearts: 20}}}

- title: A lost Escape still settles every tie and reroll
  rule: [P3, K3]
  fighters: {Ana: {}, Bok: {}, Dru: {reroll_points: 1}}
  steps:
    - {by: Ana, use: escape, rolls: {Ana: [3, 5], Bok: [6], Dru: [3, 2, 1]}, reroll: [Dru], asked: [Dru], expect: {Ana: {present: true}, Dru: {reroll_points: 0}}}

- title: A reroll can win an Escape, and the last to leave loses the battle
  rule: [K3, D5, T8]
  fighters: {Ana: {reroll_points: 1}, Bok: {}, Cai: {hearts: 1, effects: [+1 Bleeding]}}
  steps:
    - {by: Ana, use: escape, rolls: {Ana: [1, 5], Bok: [3]}, reroll: [Ana], expect: {winner: foes, Ana: {present: false, reroll_points: 0}, Cai: {hearts: 0}}}

- title: Escape uses stat bonuses against every other side, and clears effects
  rule: [K3, P8, B3]
  fighters: {Ana: {effects: [+3 Courage, +4 Attack Dice, +5 Hearts, Shield, +1 Bleeding]}, Bok: {effects: [-2 Wisdom, +3 Defense Dice]}, Dru: {side: beasts}}
  steps:
    - {by: Ana, use: escape, rolls: {Ana: [5], Bok: [3], Dru: [1]}, pools: {Ana: [13], Bok: [8], Dru: [10]}, expect: {winner: null, Ana: {present: false, hearts: 20, max_hearts: 20, effects: [], bonuses: {}}}}
    - {end: [Bok, Dru], expect: {turn: Bok, Ana: {hearts: 20}}}

- title: An Escape with no dice against no dice fails
  rule: [K3, D3]
  fighters: {Ana: {courage: 0}, Bok: {wisdom: 0}}
  steps:
    - {by: Ana, use: escape, expect: {Ana: {present: true}}}

- title: A Delayed attack leaves with its attacker
  rule: [N13, K3]
  fighters: {Ana: {initiative: 10, effects: [Delayed]}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: Ana}
    - {by: Ana, use: escape, rolls: {Ana: [5], Bok: [1]}}
    - {end: [Bok, Cai], expect: {Bok: {hearts: 20}}}

- title: The party wins when the last foe flees
  rule: [T8, K3]
  fighters: {Ana: {}, Bok: {}, Cai: {hearts: 1, effects: [+1 Bleeding]}}
  steps:
    - {end: Ana}
    - {by: Bok, use: escape, rolls: {Bok: [5], Ana: [1]}, expect: {winner: party, Cai: {hearts: 1}}}

- title: A counter to a Delayed attack can itself be Delayed
  rule: [N13, P2]
  fighters: {Ana: {effects: [Delayed]}, Bok: {counter: true, effects: [Delayed]}, Cai: {}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [1], Bok: [2]}, counter: {by: Bok, use: hit}}
    - {end: Dru}
    - {end: Ana, rolls: {Bok: [4], Ana: [1]}, expect: {turn: Bok, Ana: {hearts: 17}}}

- title: A counter at a turn's end that kills its owner ends that turn once
  rule: [N13, K2, T2]
  fighters: {Ana: {hearts: 1, effects: [Delayed]}, Bok: {counter: true}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {join: Cai, as: {}}
    - {end: Ana, rolls: {Ana: [1, 1], Bok: [2, 3]}, counter: {by: Bok, use: hit}, expect: {round: 2, turn: Bok, Ana: {hearts: 0}}}
