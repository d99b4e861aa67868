- title: A refused attack costs nothing and leaves Delayed waiting
  rule: [A1, N13, N18]
  fighters: {Ana: {effects: [Delayed, Cursed, Silenced, Blinded]}, Bok: {}}
  abilities: {bolt: {spell: true, magic: 3, reach: ranged}, arrow: {reach: ranged}}
  steps:
    - {by: Ana, use: bolt, at: Bok, refused: true, expect: {Ana: {hearts: 20, magic: 10}}}
    - {by: Ana, use: arrow, at: Bok, expect: {Ana: {effects: [Cursed, Silenced, Blinded]}}}

- title: A caster killed by Feedback Field rolls nothing and sparks nobody
  rule: [A2, N20, N16, N10]
  field: Feedback Field
  fighters: {Ana: {hearts: 2, effects: [Blinded, Sparking]}, Bok: {effects: [Burned, Disillusion]}, Cai: {}}
  abilities: {bolt: {spell: true, magic: 5}}
  steps:
    - {by: Ana, use: bolt, at: Bok, expect: {turn: Bok, Ana: {hearts: 0, magic: 5}, Bok: {hearts: 20, effects: [Burned, Disillusion]}}}

- title: A healing spell is lost when its cost kills
  rule: [A2, N7]
  fighters: {Ana: {hearts: 3, effects: [Cursed]}, Bok: {}, Cai: {hearts: 5, effects: [Support Blocked]}}
  abilities: {mend: {support: true, spell: true, magic: 3, heals: 9}}
  steps:
    - {by: Ana, use: mend, at: Cai, expect: {turn: Bok, Ana: {hearts: 0}, Cai: {hearts: 5, effects: [Support Blocked]}}}

- title: Cursed hurts before the spell heals
  rule: [A2, N7, H6]
  fighters: {Ana: {effects: [Cursed]}, Bok: {}}
  abilities: {mend: {support: true, spell: true, magic: 3, heals: 9}}
  steps:
    - {by: Ana, use: mend, at: Ana, expect: {Ana: {hearts: 20, magic: 7}}}

- title: Cursed brings an Undead to one Heart and Feedback Field then drains Magic
  rule: [A2, N7, N20, N24]
  field: Feedback Field
  fighters: {Ana: {hearts: 4, effects: [Undead, Cursed]}, Bok: {}}
  abilities: {bolt: {spell: true, magic: 4}}
  steps:
    - {by: Ana, use: bolt, at: Bok, rolls: {Ana: [4], Bok: [3]}, expect: {Ana: {hearts: 1, magic: 4}, Bok: {hearts: 19}}}

- title: Feedback Field does not charge for the spell that raises it
  rule: [A2, N20]
  fighters: {Ana: {}, Bok: {}}
  abilities: {hum: {support: true, magic: 4, targets: field, gives: [Feedback Field]}, swelter: {support: true, magic: 5, targets: field, gives: [Heatwave]}}
  steps:
    - {by: Ana, use: hum, expect: {field: Feedback Field, Ana: {hearts: 20, magic: 6}}}
    - {by: Ana, use: swelter, expect: {field: Heatwave, Ana: {hearts: 18, magic: 1}}}

- title: A Blinded miss still burns and chills the attacker but touches no defender
  rule: [A4, A9, N16, N6, N5, N10]
  field: Frozen Field
  fighters: {Ana: {effects: [Blinded, Burned, Sparking]}, Bok: {counter: true, effects: [Burned, Disillusion]}}
  steps:
    - {by: Ana, use: hit, at: Bok, d3: {Ana: [1]}, asked: [], expect: {Ana: {hearts: 19, bonuses: {attack_dice: -2}}, Bok: {hearts: 20, effects: [Burned, Disillusion]}}}
    - {by: Ana, use: hit, at: Bok, refused: true}

- title: Blinded rolls once for an attack on many
  rule: [N16, D4]
  fighters: {Ana: {effects: [Blinded]}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, d3: {Ana: [3]}, rolls: {Ana: [5], Bok: [3], Dru: [1]}, expect: {Bok: {hearts: 18}, Dru: {hearts: 16}}}

- title: Charging rolls no Blinded die and a spoiled move spends its charge
  rule: [N16, T3, A2]
  fighters: {Ana: {effects: [Blinded, Cursed]}, Bok: {}}
  abilities: {quake: {charge: 1, magic: 3}}
  steps:
    - {by: Ana, charge: quake, expect: {Ana: {hearts: 20, magic: 10}}}
    - {by: Ana, use: quake, at: Bok, d3: {Ana: [1]}, expect: {Ana: {hearts: 17, magic: 7}}}
    - {end: [Ana, Bok]}
    - {by: Ana, use: quake, at: Bok, refused: true}

- title: Blinded can spoil an action on the field
  rule: [N16]
  field: Heatwave
  fighters: {Ana: {effects: [Blinded]}, Bok: {}}
  abilities: {gust: {support: true, targets: field, magic: 2, gives: [Whirlwind]}}
  steps:
    - {by: Ana, use: gust, d3: {Ana: [1]}, expect: {field: Heatwave, Ana: {magic: 8}}}
    - {by: Ana, use: gust, d3: {Ana: [2]}, expect: {field: Whirlwind, Ana: {magic: 6}}}

- title: Support neither burns nor chills nor waits
  rule: [A, N5, N6, N13, N19]
  field: Frozen Field
  fighters: {Ana: {effects: [Burned, Delayed, Sparking]}, Bok: {}, Cai: {hearts: 10, effects: [Burned, Disillusion, Effect Block, Thorns]}}
  abilities: {mend: {support: true, heals: 3}}
  steps:
    - {by: Ana, use: mend, at: Cai, expect: {Ana: {hearts: 20, bonuses: {}, effects: [Burned, Delayed, Sparking]}, Cai: {hearts: 13, effects: [Burned, Disillusion, Effect Block, Thorns]}}}

- title: Only the coverer rolls for Disillusion
  rule: [A5, A6, K1]
  fighters: {Ana: {effects: [Disillusion]}, Bok: {}, Cai: {effects: [Disillusion]}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Bok, use: hit, at: Cai, d3: {Ana: [1]}, expect: {Ana: {hearts: 20, effects: [], covering: Cai}, Cai: {hearts: 20, effects: [Disillusion]}}}

- title: A dodge leaves the attacker burned and chilled and the dodger untouched
  rule: [A6, A9, N19, N10]
  field: Frozen Field
  fighters: {Ana: {effects: [Burned, Sparking]}, Bok: {counter: true, effects: [Disillusion, Shield, Thorns]}}
  steps:
    - {by: Ana, use: hit, at: Bok, d3: {Bok: [1]}, asked: [], expect: {Ana: {hearts: 19, bonuses: {attack_dice: -2}}, Bok: {hearts: 20, effects: [Shield, Thorns]}}}

- title: One defender dodges and the other defends
  rule: [A6, A9]
  fighters: {Ana: {}, Bok: {effects: [Disillusion, Burned]}, Dru: {effects: [Disillusion, Burned]}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, d3: {Bok: [1], Dru: [2]}, rolls: {Ana: [5], Dru: [2]}, expect: {Bok: {hearts: 20, effects: [Burned]}, Dru: {hearts: 16, effects: [Disillusion, Burned]}}}

- title: A Shield or Thorns given by a hit does not answer that hit
  rule: [A8]
  fighters: {Ana: {}, Bok: {}}
  abilities: {gift: {gives: [Shield, Thorns]}}
  steps:
    - {by: Ana, use: gift, at: Bok, rolls: {Ana: [7], Bok: [1]}, expect: {Ana: {hearts: 20}, Bok: {hearts: 14, effects: [Shield, Thorns]}}}

- title: A Shield used up by a hit can be given again by it
  rule: [A8, N4]
  fighters: {Ana: {}, Bok: {effects: [Shield]}}
  abilities: {gift: {gives: [Shield]}}
  steps:
    - {by: Ana, use: gift, at: Bok, rolls: {Ana: [7], Bok: [1]}, expect: {Bok: {hearts: 17, effects: [Shield]}}}

- title: Damage comes before the Armor that the hit strips
  rule: [A8]
  fighters: {Ana: {}, Bok: {armor: 3}}
  abilities: {rend: {gives: [-3 Armor]}}
  steps:
    - {by: Ana, use: rend, at: Bok, rolls: {Ana: [6], Bok: [1]}, expect: {Bok: {hearts: 18, bonuses: {armor: -3}}}}

- title: A killing blow gives no Undead and siphons nothing
  rule: [A8]
  fighters: {Ana: {hearts: 10}, Bok: {hearts: 3}, Dru: {}}
  abilities: {reap: {siphons: 3, gives: [Undead, +5 Hearts]}}
  steps:
    - {by: Ana, use: reap, at: Bok, rolls: {Ana: [4], Bok: [1]}, expect: {Ana: {hearts: 10}, Bok: {hearts: 0, max_hearts: 20, effects: [], bonuses: {}}}}

- title: A siphon feeds the attacker before Thorns strikes
  rule: [A8, H6, N14]
  fighters: {Ana: {hearts: 3}, Bok: {effects: [Thorns]}}
  abilities: {bite: {siphons: 3}}
  steps:
    - {by: Ana, use: bite, at: Bok, rolls: {Ana: [6], Bok: [1]}, expect: {winner: null, Ana: {hearts: 1}, Bok: {hearts: 12}}}

- title: Thorns still fires when the effects kill its bearer
  rule: [A8, N14]
  fighters: {Ana: {}, Bok: {effects: [Thorns]}, Dru: {}}
  abilities: {wither: {gives: [-20 Hearts]}}
  steps:
    - {by: Ana, use: wither, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Ana: {hearts: 16}, Bok: {hearts: 0, max_hearts: 20}}}

- title: An attack on many goes on after Thorns kills the attacker
  rule: [A8, N14]
  fighters: {Ana: {hearts: 2}, Bok: {effects: [Thorns]}, Cai: {}, Dru: {}}
  abilities: {blaze: {targets: enemies, gives: [Cursed]}}
  steps:
    - {by: Ana, use: blaze, rolls: {Ana: [6], Bok: [2], Dru: [1]}, expect: {turn: Bok, Ana: {hearts: 0}, Bok: {hearts: 16}, Dru: {hearts: 15, effects: [Cursed]}}}

- title: Each defender's Thorns is a blow of its own
  rule: [A8, N14]
  fighters: {Ana: {armor: 2}, Bok: {effects: [Thorns]}, Dru: {effects: [Thorns]}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [6], Bok: [2], Dru: [1]}, expect: {Ana: {hearts: 15}}}

- title: Burning again does not spare one who was already Burned
  rule: [A9, N6]
  fighters: {Ana: {}, Bok: {effects: [Burned]}}
  abilities: {torch: {gives: [Burned]}}
  steps:
    - {by: Ana, use: torch, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 17, effects: [Burned]}}}

- title: Sparking does nothing once Burned has killed its bearer
  rule: [A9, P4]
  field: Frozen Field
  fighters: {Ana: {hearts: 1, effects: [Burned, Sparking]}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {turn: Bok, Ana: {hearts: 0, bonuses: {}}, Bok: {hearts: 18}}}

- title: Sparking does nothing once Thorns has killed its bearer
  rule: [A9, P4]
  fighters: {Ana: {hearts: 2, effects: [Sparking]}, Bok: {effects: [Thorns, Burned]}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 0}, Bok: {hearts: 17}}}

- title: Sparking stays outside the Shield and the Thorns
  rule: [P4, N4, N14]
  fighters: {Ana: {effects: [Sparking]}, Bok: {effects: [Shield, Thorns]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, expect: {Ana: {hearts: 20}, Bok: {hearts: 19, effects: [Shield, Thorns]}}}
    - {end: [Ana, Bok]}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [5], Bok: [1]}, expect: {Ana: {hearts: 16}, Bok: {hearts: 16, effects: []}}}

- title: Sparking skips an attack on all enemies
  rule: [N10]
  fighters: {Ana: {effects: [Sparking]}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [3], Bok: [1], Dru: [4]}, expect: {Bok: {hearts: 18}, Dru: {hearts: 20}}}

- title: Sparking and Burned strike the coverer without ending the Cover
  rule: [N10, N6, K1, P4]
  fighters: {Ana: {effects: [Burned]}, Bok: {effects: [Sparking]}, Cai: {effects: [Burned]}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Bok, use: hit, at: Cai, rolls: {Bok: [2], Ana: [3]}, expect: {Ana: {hearts: 18, covering: Cai}, Cai: {hearts: 20}}}

- title: Frozen Field bites once for many targets and rolloffs
  rule: [N5, D4]
  field: Frozen Field
  fighters: {Ana: {}, Bok: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin, rolls: {Ana: [3, 4, 5], Bok: [3, 2], Dru: [3, 2]}, pools: {Ana: [10, 10, 10]}, expect: {Ana: {bonuses: {attack_dice: -2}}, Bok: {hearts: 18, bonuses: {}}, Dru: {hearts: 17}}}

- title: A winning blow and a fatal burn leave nobody
  rule: [A9, T8]
  fighters: {Ana: {hearts: 1, effects: [Burned]}, Bok: {hearts: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {winner: nobody, Ana: {hearts: 0}, Bok: {hearts: 0}}}

- title: Effects stop when the target dies
  rule: [P1, N22]
  fighters: {Ana: {}, Bok: {power: 2, effects: [Phased Out]}, Dru: {}}
  abilities: {hex: {damage: none, gives: [-2 Power, Undead, +5 Power]}}
  steps:
    - {by: Ana, use: hex, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 0, effects: [], bonuses: {}}}}

- title: Phased Out kills only for a fall listed after it
  rule: [P1, N22]
  fighters: {Ana: {}, Bok: {power: 2}, Cai: {}, Dru: {power: 2}}
  abilities: {late: {damage: none, gives: [-2 Power, Phased Out]}, early: {damage: none, gives: [Phased Out, -2 Power]}}
  steps:
    - {by: Ana, use: late, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 20, effects: [Phased Out]}}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: early, at: Dru, rolls: {Cai: [3], Dru: [1]}, expect: {Dru: {hearts: 0}}}

- title: A hit without damage uses up Shield and Thorns and ends a Cover
  rule: [P1]
  fighters: {Ana: {armor: -2, effects: [Shield, Thorns]}, Bok: {}, Cai: {}}
  abilities: {tap: {damage: none}}
  steps:
    - {by: Ana, use: cover, at: Cai}
    - {end: Ana}
    - {by: Bok, use: tap, at: Cai, rolls: {Bok: [7], Ana: [1]}, expect: {Ana: {hearts: 20, effects: [], covering: null}, Bok: {hearts: 20}}}

- title: Two halvings make a quarter
  rule: [H1, N4]
  fighters: {Ana: {}, Bok: {armor: 1, effects: [Shield]}}
  abilities: {whack: {damage: halved}}
  steps:
    - {by: Ana, use: whack, at: Bok, rolls: {Ana: [13], Bok: [1]}, expect: {Bok: {hearts: 18}}}

- title: Negative Armor is added before the floor at zero
  rule: [H1]
  fighters: {Ana: {}, Bok: {armor: -4}}
  abilities: {poke: {damage: "-3"}}
  steps:
    - {by: Ana, use: poke, at: Bok, rolls: {Ana: [2], Bok: [1]}, expect: {Bok: {hearts: 18}}}

- title: A stat stops at zero before dice are added
  rule: [D2]
  fighters: {Ana: {courage: 2, attack_dice: 3, effects: [-5 Courage]}, Bok: {courage: 1, defense_dice: 2, effects: [-9 Courage]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [2], Bok: [1]}, pools: {Ana: [3], Bok: [2]}, expect: {Ana: {bonuses: {courage: -5}}, Bok: {hearts: 19}}}

- title: No successes against an empty pool is a rolloff
  rule: [D2, D3, N21]
  fighters: {Ana: {}, Bok: {courage: 0, effects: [Penumbra's Curse]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [0, 0, 3]}, expect: {Bok: {hearts: 17}}}

- title: Empty pools still attack and defend
  rule: [D3, A9, P2]
  fighters: {Ana: {courage: 0, reroll_points: 1, effects: [Burned, Sparking]}, Bok: {courage: 0, counter: true, reroll_points: 1, effects: [Burned]}}
  steps:
    - {by: Ana, use: hit, at: Bok, asked: [], expect: {Ana: {hearts: 19}, Bok: {hearts: 18}}}

- title: A Delayed attack pays at once and rolls for Blinded later
  rule: [A2, A3, A4, N13]
  field: Frozen Field
  fighters: {Ana: {effects: [Delayed, Cursed, Blinded, Burned]}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {bolt: {magic: 3}}
  steps:
    - {by: Ana, use: bolt, at: Bok, expect: {Ana: {hearts: 17, magic: 7, bonuses: {}}}}
    - {by: Ana, use: hit, at: Bok, refused: true}
    - {end: [Ana, Bok]}
    - {end: Cai, d3: {Ana: [2]}, rolls: {Ana: [4], Bok: [1]}, expect: {Ana: {hearts: 16, magic: 7, bonuses: {attack_dice: -2}}, Bok: {hearts: 17}}}

- title: A Delayed attack meets a Cover and a Shield raised meanwhile
  rule: [P6, A5]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {ward: {support: true, gives: [Shield]}, rally: {support: true, gives: [+3 Courage]}}
  steps:
    - {by: Ana, use: hit, at: Dru}
    - {end: Ana}
    - {by: Bok, use: cover, at: Dru}
    - {by: Bok, use: ward, at: Bok}
    - {end: Bok}
    - {by: Cai, use: rally, at: Ana}
    - {end: Cai, rolls: {Ana: [7], Bok: [1]}, pools: {Ana: [13]}, expect: {Bok: {hearts: 17, covering: null}, Dru: {hearts: 20}}}

- title: A Delayed attack is not checked again but can be Numbed
  rule: [P6, N1]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {smite: {spell: true, magic: 10, dice: 3, damage: "+4"}, bind: {damage: none, gives: [Immobilized, Silenced, Taunted, Numbed]}}
  steps:
    - {by: Ana, use: smite, at: Dru}
    - {end: Ana}
    - {by: Bok, use: bind, at: Ana, rolls: {Bok: [3], Ana: [1]}}
    - {end: Bok}
    - {end: Cai, rolls: {Ana: [4], Dru: [1]}, pools: {Ana: [10]}, expect: {Dru: {hearts: 17}}}

- title: A fresh Delayed does not put off a waiting attack again
  rule: [A3, N13]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}}
  abilities: {slow: {damage: none, gives: [Delayed]}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: Ana}
    - {by: Bok, use: slow, at: Ana, rolls: {Bok: [3], Ana: [1]}}
    - {end: Bok}
    - {end: Cai, rolls: {Ana: [4], Bok: [1]}, expect: {Ana: {effects: [Delayed]}, Bok: {hearts: 17}}}

- title: A Delayed attack dies with its attacker
  rule: [N13]
  fighters: {Ana: {hearts: 1, effects: [Delayed]}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: Ana}
    - {by: Bok, use: hit, at: Ana, rolls: {Bok: [3], Ana: [1]}}
    - {end: [Bok, Cai, Bok], expect: {Bok: {hearts: 20}}}

- title: A Delayed attack on all skips the dead and spares a newcomer
  rule: [N13, P6, T6]
  fighters: {Ana: {effects: [Delayed]}, Bok: {hearts: 1}, Cai: {}, Dru: {}}
  abilities: {spin: {targets: enemies}}
  steps:
    - {by: Ana, use: spin}
    - {join: Eve, as: {side: foes, initiative: 1}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hit, at: Bok, rolls: {Cai: [3], Bok: [1]}}
    - {end: Cai, rolls: {Ana: [4], Dru: [1]}, expect: {Dru: {hearts: 17}, Eve: {hearts: 20}}}

- title: A Delayed attack on one who escaped finds nobody
  rule: [N13, K3]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: Ana}
    - {by: Bok, use: escape, rolls: {Bok: [3], Ana: [1]}}
    - {end: Dru, expect: {turn: Ana, Bok: {hearts: 20}, Dru: {hearts: 20}}}

- title: Thorns given to one who has it is still used up by that hit
  rule: [A8, N14]
  fighters: {Ana: {}, Bok: {effects: [Thorns]}}
  abilities: {gift: {gives: [Thorns]}}
  steps:
    - {by: Ana, use: gift, at: Bok, rolls: {Ana: [4], Bok: [1]}, expect: {Ana: {hearts: 17}, Bok: {effects: []}}}

- title: Heatwave kills before the hit can heal or give Undead
  rule: [A8, N9]
  field: Heatwave
  fighters: {Ana: {hearts: 5}, Bok: {hearts: 5, effects: [Thorns]}, Cai: {}, Dru: {}}
  abilities: {gift: {heals: 5, gives: [Undead]}}
  steps:
    - {by: Ana, use: gift, at: Bok, rolls: {Ana: [4], Bok: [1]}, expect: {turn: Cai, Ana: {hearts: 0}, Bok: {hearts: 0, effects: []}}}

- title: An attacker killed by Thorns gains nothing from a later siphon
  rule: [A8, H5, H6]
  fighters: {Ana: {hearts: 1}, Bok: {effects: [Thorns]}, Cai: {}, Dru: {effects: [Thorns]}}
  abilities: {feast: {targets: enemies, siphons: 1}}
  steps:
    - {by: Ana, use: feast, rolls: {Ana: [4], Bok: [1], Dru: [1]}, expect: {Ana: {hearts: 0}, Bok: {hearts: 16}, Dru: {effects: []}}}
