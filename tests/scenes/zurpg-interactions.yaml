- title: Numbed keeps bare numbers, Halved and Neutral Damage
  rule: [N1]
  fighters: {Ana: {effects: [Numbed]}, Bok: {effects: [Numbed]}, Cai: {effects: [Numbed]}}
  abilities: {bomb: {damage: "8", dice: 4}, whack: {damage: halved}, beam: {damage: 3 neutral}}
  steps:
    - {by: Ana, use: bomb, at: Bok, rolls: {Ana: [2], Bok: [1]}, pools: {Ana: [10]}, expect: {Bok: {hearts: 12}}}
    - {end: Ana}
    - {by: Bok, use: whack, at: Ana, rolls: {Bok: [7], Ana: [1]}, expect: {Ana: {hearts: 17}}}
    - {end: Bok}
    - {by: Cai, use: beam, at: Bok, rolls: {Cai: [2], Bok: [1]}, expect: {Bok: {hearts: 9}}}

- title: Numbed lifts a negative Damage Modifier, for Thorns too
  rule: [N1, N14]
  fighters: {Ana: {effects: [Numbed]}, Bok: {effects: [Thorns]}}
  abilities: {poke: {damage: "-3"}}
  steps:
    - {by: Ana, use: poke, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Ana: {hearts: 16}, Bok: {hearts: 16}}}

- title: Effect Block stops a siphon with the rest of its entry
  rule: [N2, H6]
  fighters: {Ana: {hearts: 10}, Bok: {effects: [Effect Block, Support Blocked]}}
  abilities: {bite: {siphons: 3, gives: [Cursed]}}
  steps:
    - {by: Ana, use: bite, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 10}, Bok: {hearts: 18, effects: [Support Blocked]}}}

- title: Effect Block guards its bearer alone and waits out a miss
  rule: [N2]
  fighters: {Ana: {}, Bok: {effects: [Effect Block]}, Dru: {}}
  abilities: {hex: {targets: enemies, damage: none, gives: [-1 Power]}}
  steps:
    - {by: Ana, use: hex, rolls: {Ana: [3], Bok: [4], Dru: [1]}, expect: {Bok: {effects: [Effect Block]}}}
    - {end: [Ana, Bok, Dru]}
    - {by: Ana, use: hex, rolls: {Ana: [3], Bok: [1], Dru: [1]}, expect: {Bok: {effects: [], bonuses: {}}, Dru: {bonuses: {power: -2}}}}

- title: Effect Block ignores Thorns, Sparking and Frozen Field
  rule: [N2, P4]
  field: Frozen Field
  fighters: {Ana: {effects: [Effect Block]}, Bok: {effects: [Thorns, Sparking]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 18, effects: [Effect Block], bonuses: {attack_dice: -2}}}}
    - {end: Ana}
    - {by: Bok, use: hit, at: Ana, rolls: {Bok: [3], Ana: [1]}, expect: {Ana: {hearts: 15, effects: [Effect Block]}}}

- title: A block given by an entry does not cancel the rest of it
  rule: [N2, N23, P1]
  fighters: {Ana: {}, Bok: {}}
  abilities: {hex: {damage: none, gives: [Effect Block, Cursed]}, pact: {support: true, gives: [Support Blocked, +2 Power]}}
  steps:
    - {by: Ana, use: hex, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {effects: [Effect Block, Cursed]}}}
    - {by: Ana, use: pact, at: Ana, expect: {Ana: {effects: [Support Blocked], bonuses: {power: 2}}}}

- title: Support Blocked does not stop a siphon
  rule: [N23, H6]
  fighters: {Ana: {hearts: 10, effects: [Support Blocked]}, Bok: {effects: [Support Blocked]}}
  abilities: {drain: {damage: none, siphons: 3}}
  steps:
    - {by: Ana, use: drain, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 13, effects: [Support Blocked]}, Bok: {hearts: 17, effects: [Support Blocked]}}}

- title: Support Blocked ignores Cover and the field but stops self-healing
  rule: [P5, N23]
  fighters: {Ana: {hearts: 10, effects: [Support Blocked]}, Bok: {}, Cai: {effects: [Support Blocked]}}
  abilities: {swelter: {support: true, targets: field, gives: [Heatwave]}, mend: {support: true, heals: 3}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {by: Ana, use: swelter, expect: {field: Heatwave, Ana: {covering: Cai, effects: [Support Blocked]}, Cai: {effects: [Support Blocked]}}}
    - {end: [Ana, Bok, Cai]}
    - {by: Ana, use: mend, at: Ana, expect: {Ana: {hearts: 10, effects: []}}}

- title: A blessing spoiled by Blinded leaves Support Blocked
  rule: [N23, N16]
  fighters: {Ana: {effects: [Blinded]}, Bok: {}, Cai: {effects: [Support Blocked]}}
  abilities: {ward: {support: true, gives: [Shield]}}
  steps:
    - {by: Ana, use: ward, at: Cai, d3: {Ana: [1]}, expect: {Cai: {effects: [Support Blocked]}}}

- title: Liquid Armor meets Cursed, Feedback Field and Burned one by one
  rule: [N3, N6, N7, N20]
  field: Feedback Field
  fighters: {Ana: {armor: 2, effects: [Liquid Armor, Cursed, Burned]}, Bok: {}}
  abilities: {bolt: {magic: 6}}
  steps:
    - {by: Ana, use: bolt, at: Bok, rolls: {Ana: [1], Bok: [2]}, expect: {Ana: {hearts: 15}}}

- title: Liquid Armor with negative Armor makes small wounds worse
  rule: [N3, H1, N10]
  fighters: {Ana: {effects: [Sparking]}, Bok: {effects: [Liquid Armor, -2 Armor, Burned, +1 Bleeding]}}
  expect: {Bok: {hearts: 17}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, expect: {Bok: {hearts: 11}}}

- title: Spending no Magic deals no damage, whatever the Armor
  rule: [N3, N7, N20]
  field: Feedback Field
  fighters: {Ana: {effects: [Liquid Armor, -2 Armor, Cursed]}, Bok: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, expect: {Ana: {hearts: 20}}}

- title: A Neutral line meets Liquid Armor, then Shield, and Thorns returns it whole
  rule: [N3, N4, N14]
  fighters: {Ana: {armor: 2}, Bok: {armor: 3, effects: [Liquid Armor, Shield, Thorns]}}
  abilities: {beam: {damage: 8 neutral}}
  steps:
    - {by: Ana, use: beam, at: Bok, rolls: {Ana: [2], Bok: [1]}, expect: {Ana: {hearts: 14}, Bok: {hearts: 18, effects: [Liquid Armor]}}}

- title: Liquid Armor from a hit softens the Burned that follows it
  rule: [N3, A8, A9]
  fighters: {Ana: {}, Bok: {armor: 2, effects: [Burned]}}
  abilities: {splash: {damage: 3 neutral, gives: [Liquid Armor]}}
  steps:
    - {by: Ana, use: splash, at: Bok, rolls: {Ana: [2], Bok: [1]}, expect: {Bok: {hearts: 17}}}

- title: A siphon passes Liquid Armor and Shield
  rule: [H6, N3, N4, P1]
  fighters: {Ana: {hearts: 10}, Bok: {armor: 3, effects: [Liquid Armor, Shield, Thorns]}}
  abilities: {drain: {damage: none, siphons: 4}}
  steps:
    - {by: Ana, use: drain, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Ana: {hearts: 14}, Bok: {hearts: 16, effects: [Liquid Armor]}}}

- title: Shield halves a Neutral line and ignores Bleeding
  rule: [N4]
  fighters: {Ana: {}, Bok: {armor: 3, effects: [Shield, Shield, +2 Bleeding]}}
  abilities: {beam: {damage: 5 neutral}}
  expect: {Bok: {hearts: 18, effects: [Shield]}}
  steps:
    - {by: Ana, use: beam, at: Bok, rolls: {Ana: [2], Bok: [1]}, expect: {Bok: {hearts: 16, effects: []}}}

- title: Thorns keeps the halving of the attack but not of the Shield
  rule: [N14, H2]
  fighters: {Ana: {}, Bok: {armor: 1, effects: [Shield, Thorns]}}
  abilities: {whack: {damage: halved}}
  steps:
    - {by: Ana, use: whack, at: Bok, rolls: {Ana: [10], Bok: [1]}, expect: {Ana: {hearts: 16}, Bok: {hearts: 18}}}

- title: Thorns answers a hit that Armor stopped
  rule: [N14, H4]
  fighters: {Ana: {armor: -1}, Bok: {armor: 9, effects: [Thorns]}}
  abilities: {bomb: {damage: "6", reach: ranged}}
  steps:
    - {by: Ana, use: bomb, at: Bok, rolls: {Ana: [2], Bok: [1]}, expect: {Ana: {hearts: 13}, Bok: {hearts: 20, effects: []}}}

- title: Thorns passes a Cover and ends none
  rule: [N14, K1]
  fighters: {Ana: {}, Bok: {effects: [Thorns]}, Cai: {effects: [Disillusion]}, Dru: {effects: [Thorns]}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 18, covering: Cai}}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hit, at: Dru, rolls: {Cai: [4], Dru: [1]}, expect: {Ana: {hearts: 18}, Cai: {hearts: 17}}}

- title: A Cauterized target can be siphoned
  rule: [N8, H6]
  fighters: {Ana: {hearts: 18}, Bok: {effects: [Cauterized]}}
  abilities: {drain: {damage: none, siphons: 4}}
  steps:
    - {by: Ana, use: drain, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Ana: {hearts: 20}, Bok: {hearts: 16}}}

- title: A failed siphon leaves the damage and the other effects
  rule: [N8]
  fighters: {Ana: {hearts: 10, effects: [Cauterized]}, Bok: {}}
  abilities: {bite: {siphons: 4, gives: [Cursed]}}
  steps:
    - {by: Ana, use: bite, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 10}, Bok: {hearts: 18, effects: [Cursed]}}}

- title: Cauterized lets maximums rise alone
  rule: [N8, B3]
  fighters: {Ana: {magic: 4, effects: [Cauterized, +2 Magic Regen]}, Bok: {}}
  abilities: {grow: {support: true, gives: [+5 Hearts, +3 Magic]}}
  steps:
    - {by: Ana, use: grow, at: Ana, expect: {Ana: {hearts: 20, max_hearts: 25, magic: 4, max_magic: 13}}}
    - {end: [Ana, Bok], expect: {Ana: {hearts: 20, magic: 6}}}

- title: Regen cancels Bleeding even when Cauterized
  rule: [N8, B2]
  fighters: {Ana: {hearts: 10, effects: [Cauterized, +2 Regen, +3 Bleeding]}, Bok: {hearts: 10, effects: [Cauterized, +3 Regen, +2 Bleeding]}}
  expect: {Ana: {hearts: 9}, Bok: {hearts: 10}}
  steps:
    - {end: [Ana, Bok], expect: {Ana: {hearts: 8}, Bok: {hearts: 11}}}

- title: A Cauterized healer heals others, before the Cauterized they give
  rule: [N8, P1]
  fighters: {Ana: {effects: [Cauterized]}, Bok: {}, Cai: {hearts: 5}}
  abilities: {seal: {support: true, heals: 4, gives: [Cauterized]}}
  steps:
    - {by: Ana, use: seal, at: Cai, expect: {Cai: {hearts: 9}}}
    - {by: Ana, use: seal, at: Cai, expect: {Cai: {hearts: 9}}}

- title: Heatwave spares a hit for nothing and a rise to two Hearts
  rule: [N9, H4]
  field: Heatwave
  fighters: {Ana: {hearts: 1, effects: [+1 Regen]}, Bok: {hearts: 2, armor: 5}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {winner: null, Ana: {hearts: 2}, Bok: {hearts: 2}}}

- title: Heatwave kills for any loss when already low
  rule: [N9, N10]
  fighters: {Ana: {effects: [Sparking]}, Bok: {hearts: 2}, Dru: {}}
  abilities: {swelter: {support: true, targets: field, gives: [Heatwave]}}
  steps:
    - {by: Ana, use: swelter, expect: {Bok: {hearts: 2}}}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, expect: {Bok: {hearts: 0}}}

- title: Heatwave finishes what Bleeding and Cursed begin
  rule: [N9, N7, B2]
  field: Heatwave
  fighters: {Ana: {hearts: 5, effects: [Cursed]}, Bok: {hearts: 3, effects: [+1 Bleeding]}, Cai: {}, Dru: {}}
  abilities: {mend: {support: true, magic: 3, heals: 9}}
  expect: {Bok: {hearts: 0}}
  steps:
    - {by: Ana, use: mend, at: Ana, expect: {turn: Cai, Ana: {hearts: 0}}}

- title: A siphon that sets off Heatwave gains only what it took
  rule: [P7, N9, H6]
  field: Heatwave
  fighters: {Ana: {hearts: 10}, Bok: {hearts: 5}, Dru: {}}
  abilities: {drain: {damage: none, siphons: 3, gives: [Undead]}}
  steps:
    - {by: Ana, use: drain, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 13}, Bok: {hearts: 0, effects: []}}}

- title: A siphon stops at an Undead's last Heart and takes no Magic
  rule: [P7, N24]
  field: Heatwave
  fighters: {Ana: {hearts: 10}, Bok: {hearts: 3, effects: [Undead]}, Cai: {hearts: 10}}
  abilities: {drain: {damage: none, siphons: 5}}
  steps:
    - {by: Ana, use: drain, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 12}, Bok: {hearts: 1, magic: 10}}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: drain, at: Bok, rolls: {Cai: [3], Bok: [1]}, expect: {Cai: {hearts: 10}, Bok: {hearts: 1, magic: 10}}}

- title: Undead stays at two Hearts in a Heatwave
  rule: [N24, N9]
  field: Heatwave
  fighters: {Ana: {}, Bok: {hearts: 4, effects: [Undead]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 2}}}
    - {end: [Ana, Bok], expect: {winner: null, Bok: {hearts: 2, effects: []}}}

- title: Burned and Sparking drain an Undead that the hit left at one Heart
  rule: [N24, A9, P4]
  fighters: {Ana: {effects: [Sparking]}, Bok: {hearts: 3, effects: [Undead, Burned]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [9], Bok: [1]}, expect: {Bok: {hearts: 1, magic: 8}}}

- title: Armor and Shield lessen what an Undead pays in Magic
  rule: [N24, N4, N14, N20]
  field: Feedback Field
  fighters: {Ana: {}, Bok: {hearts: 1, armor: 2, effects: [Undead, Shield, Thorns]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [9], Bok: [1]}, expect: {Ana: {hearts: 12}, Bok: {hearts: 1, magic: 7}}}

- title: An Undead out of Magic still stands and takes effects
  rule: [N24, N22]
  fighters: {Ana: {}, Bok: {hearts: 1, magic: 2, effects: [Undead, Phased Out]}}
  abilities: {torch: {gives: [Burned]}}
  steps:
    - {by: Ana, use: torch, at: Bok, rolls: {Ana: [9], Bok: [1]}, expect: {winner: null, Bok: {hearts: 1, magic: 0, effects: [Undead, Phased Out, Burned]}}}

- title: A Cursed Undead pays twice in Magic and no more
  rule: [N24, N7]
  fighters: {Ana: {hearts: 1, effects: [Undead, Cursed]}, Bok: {}}
  abilities: {bolt: {magic: 3}}
  steps:
    - {by: Ana, use: bolt, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 1, magic: 4}, Bok: {hearts: 18}}}

- title: Undead beats Phased Out, and the fall is not held against it later
  rule: [N24, N22]
  fighters: {Ana: {}, Bok: {power: 2, effects: [Undead, Phased Out]}}
  abilities: {sap: {damage: none, gives: [-2 Power]}}
  steps:
    - {by: Ana, use: sap, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 20}}}
    - {end: [Ana, Bok], expect: {Bok: {hearts: 20, effects: [Phased Out]}}}
    - {by: Ana, use: sap, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 20, bonuses: {power: -4}}}}

- title: An Undead's maximum stops at one Heart
  rule: [N24, B3]
  fighters: {Ana: {}, Bok: {effects: [Undead, Phased Out]}}
  abilities: {wither: {damage: none, gives: [-25 Hearts]}}
  steps:
    - {by: Ana, use: wither, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {winner: null, Bok: {hearts: 1, max_hearts: 1, magic: 10}}}

- title: Phased Out minds stats, not dice or Armor
  rule: [N22]
  fighters: {Ana: {}, Bok: {armor: 2, attack_dice: 2, defense_dice: 2, effects: [Phased Out]}}
  abilities: {sap: {damage: none, gives: [-2 Armor, -2 Attack Dice, -12 Defense Dice, -9 Courage]}}
  steps:
    - {by: Ana, use: sap, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 20}}}

- title: A stat raised from zero kills when it falls back
  rule: [N22]
  fighters: {Ana: {power: 0, effects: [Phased Out]}, Bok: {}, Cai: {}}
  abilities: {rally: {support: true, gives: [+2 Power]}, slump: {support: true, gives: [-2 Power]}}
  steps:
    - {by: Ana, use: rally, at: Ana}
    - {by: Ana, use: slump, at: Ana, expect: {turn: Bok, Ana: {hearts: 0}}}

- title: A maximum of no Hearts is death, and the party's win undoes it
  rule: [B3, H5, T8]
  fighters: {Ana: {}, Bok: {hearts: 1}, Cai: {}}
  abilities: {wither: {damage: none, gives: [-20 Hearts]}}
  steps:
    - {end: Ana}
    - {by: Bok, use: wither, at: Ana, rolls: {Bok: [3], Ana: [1]}, expect: {Ana: {hearts: 0, max_hearts: 20, bonuses: {}}}}
    - {end: Bok}
    - {by: Cai, use: hit, at: Bok, rolls: {Cai: [3], Bok: [1]}, expect: {Ana: {hearts: 1, max_hearts: 20}}}

- title: A gain raises Magic only as far as it raises the maximum
  rule: [B3, B1, N7]
  fighters: {Ana: {effects: [Cursed, -13 Magic]}, Bok: {}}
  abilities: {grow: {support: true, gives: [+5 Magic]}}
  expect: {Ana: {hearts: 20, magic: 0, max_magic: 0}}
  steps:
    - {by: Ana, use: grow, at: Ana, expect: {Ana: {magic: 2, max_magic: 2, bonuses: {magic: -8}}}}

- title: A penalty above the current Hearts takes none and a gain still adds
  rule: [B3]
  fighters: {Ana: {hearts: 8, effects: [-5 Hearts]}, Bok: {}}
  abilities: {grow: {support: true, gives: [+5 Hearts]}}
  expect: {Ana: {hearts: 8, max_hearts: 15}}
  steps:
    - {by: Ana, use: grow, at: Ana, expect: {Ana: {hearts: 13, max_hearts: 20, bonuses: {}}}}

- title: Death takes a raised maximum of Magic with it
  rule: [H5, B3]
  fighters: {Ana: {}, Bok: {hearts: 1, reroll_points: 2, effects: [+5 Magic]}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {magic: 10, max_magic: 10, reroll_points: 2}}}

- title: Whirlwind follows Power as it changes and can empty a pool
  rule: [N15, D2]
  field: Whirlwind
  fighters: {Ana: {}, Bok: {power: 15, courage: 2}, Cai: {}}
  abilities: {sap: {damage: none, gives: [-1 Power]}}
  steps:
    - {by: Ana, use: sap, at: Bok, rolls: {Ana: [3], Bok: [1]}, pools: {Ana: [10], Bok: [2]}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hit, at: Bok, rolls: {Cai: [3]}, expect: {Bok: {hearts: 17}}}

- title: A new taunter replaces the old
  rule: [N12]
  fighters: {Ana: {}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {jeer: {damage: none, gives: [Taunted]}}
  steps:
    - {by: Ana, use: jeer, at: Dru, rolls: {Ana: [3], Dru: [1]}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: jeer, at: Dru, rolls: {Cai: [3], Dru: [1]}}
    - {end: Cai}
    - {by: Dru, use: hit, at: Ana, refused: true}
    - {by: Dru, use: hit, at: Cai, rolls: {Dru: [3], Cai: [1]}, expect: {Cai: {hearts: 18}}}

- title: Taunted ends when the taunter dies
  rule: [N12, N14]
  fighters: {Ana: {hearts: 1}, Bok: {effects: [Thorns]}, Cai: {}}
  abilities: {jeer: {gives: [Taunted]}}
  steps:
    - {by: Ana, use: jeer, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 0}, Bok: {effects: []}}}

- title: Taunted ends when the taunter leaves
  rule: [N12, K3]
  fighters: {Ana: {}, Bok: {}, Cai: {}}
  abilities: {jeer: {damage: none, gives: [Taunted]}}
  steps:
    - {by: Ana, use: jeer, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: [Ana, Bok, Cai]}
    - {by: Ana, use: escape, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {effects: []}}}

- title: A Taunted fighter may support and flee, and a Cover still redirects
  rule: [N12, K1, K3]
  fighters: {Ana: {}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {jeer: {targets: enemies, damage: none, gives: [Taunted]}, ward: {support: true, gives: [Shield]}}
  steps:
    - {by: Ana, use: jeer, rolls: {Ana: [3], Bok: [1], Dru: [1]}}
    - {end: Ana}
    - {by: Bok, use: ward, at: Dru}
    - {by: Bok, use: escape, rolls: {Bok: [5], Ana: [1], Cai: [1]}, expect: {Bok: {present: false}}}
    - {by: Cai, use: cover, at: Ana}
    - {end: Cai}
    - {by: Dru, use: hit, at: Cai, refused: true}
    - {by: Dru, use: hit, at: Ana, rolls: {Dru: [3], Cai: [1]}, expect: {Ana: {hearts: 20}, Cai: {hearts: 18}}}

- title: Silenced forbids spells, not Magic
  rule: [N18, N17, N11]
  fighters: {Ana: {effects: [Silenced, Unfocused]}, Bok: {effects: [Immobilized, Unfocused]}}
  abilities: {smash: {magic: 2}, ward: {support: true, spell: true, magic: 1, gives: [Shield]}, spin: {targets: enemies}}
  steps:
    - {by: Ana, use: smash, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {magic: 8}}}
    - {end: Ana}
    - {by: Bok, use: spin, refused: true}
    - {by: Bok, use: ward, at: Bok, expect: {Bok: {magic: 9}}}

- title: A taunter already dead taunts nobody
  rule: [N12, A8]
  fighters: {Ana: {hearts: 1}, Bok: {effects: [Thorns]}, Cai: {}, Dru: {}}
  abilities: {jeer: {targets: enemies, gives: [Taunted]}}
  steps:
    - {by: Ana, use: jeer, rolls: {Ana: [3], Bok: [1], Dru: [1]}, expect: {Bok: {effects: []}, Dru: {hearts: 18, effects: []}}}

- title: A dead taunter does not stop single-target attacks
  rule: [N12, A8]
  fighters: {Ana: {hearts: 1}, Bok: {effects: [Thorns]}, Cai: {}, Dru: {}}
  abilities: {jeer: {targets: enemies, gives: [Taunted]}}
  steps:
    - {by: Ana, use: jeer, rolls: {Ana: [3], Bok: [1], Dru: [1]}}
    - {end: [Bok, Cai]}
    - {by: Dru, use: hit, at: Cai, rolls: {Dru: [3], Cai: [1]}, expect: {Cai: {hearts: 18}}}

- title: A falling maximum only caps, so Heatwave does not kill
  rule: [B3, N9]
  field: Heatwave
  fighters: {Ana: {}, Bok: {}}
  abilities: {wither: {damage: none, gives: [-18 Hearts]}}
  steps:
    - {by: Ana, use: wither, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Bok: {hearts: 2, max_hearts: 2}}}

- title: Numbed holds for the whole of an attack that kills its maker
  rule: [N1, N14]
  fighters: {Ana: {hearts: 1, effects: [Numbed]}, Bok: {effects: [Thorns]}, Cai: {}, Dru: {}}
  abilities: {spin: {targets: enemies, damage: "+5"}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [5], Bok: [3], Dru: [3]}, expect: {Ana: {hearts: 0}, Bok: {hearts: 18}, Dru: {hearts: 18}}}
