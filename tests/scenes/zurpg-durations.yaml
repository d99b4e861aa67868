- title: Two rounds end with the giver's turn two rounds on
  rule: [T5, N1]
  fighters: {Ana: {}, Bok: {}, Cai: {}}
  abilities: {chill: {damage: none, gives: [Numbed]}}
  steps:
    - {end: Ana}
    - {by: Bok, use: chill, at: Cai, rolls: {Bok: [3], Cai: [1]}}
    - {end: [Bok, Cai, Ana, Bok, Cai, Ana], expect: {round: 3, Cai: {effects: [Numbed]}}}
    - {end: Bok, expect: {Cai: {effects: []}}}

- title: An effect on oneself lasts through one's next turn
  rule: [T5]
  fighters: {Ana: {}, Bok: {}}
  abilities: {rise: {support: true, gives: [Undead, Liquid Armor, Shield]}}
  steps:
    - {by: Ana, use: rise, at: Ana}
    - {end: [Ana, Bok], expect: {Ana: {effects: [Undead, Liquid Armor, Shield]}}}
    - {end: Ana, expect: {Ana: {effects: [Shield]}}}

- title: Effects from before the battle outlast Bonus Turns and end with round 1
  rule: [T5, T1]
  field: Whirlwind
  fighters: {Ana: {initiative: 10, effects: [Liquid Armor, Cauterized, Immobilized, Unfocused, Silenced, Undead, Numbed]}, Bok: {}}
  steps:
    - {end: [Ana, Ana], expect: {field: Whirlwind, Ana: {effects: [Liquid Armor, Cauterized, Immobilized, Unfocused, Silenced, Undead, Numbed]}}}
    - {end: Bok, expect: {field: null, Ana: {effects: [Numbed]}}}

- title: Effects without a duration stay round after round
  rule: [T5]
  field: Feedback Field
  fighters: {Ana: {effects: [Effect Block, Shield, Burned, Cursed, Sparking, Delayed, Thorns, Blinded, Disillusion, Penumbra's Curse, Phased Out, Support Blocked]}, Bok: {effects: [+2 Power]}}
  steps:
    - {end: [Ana, Bok, Ana, Bok, Ana, Bok], expect: {field: Feedback Field, Bok: {bonuses: {power: 2}}, Ana: {effects: [Effect Block, Shield, Burned, Cursed, Sparking, Delayed, Thorns, Blinded, Disillusion, Penumbra's Curse, Phased Out, Support Blocked]}}}

- title: Two rounds from a Bonus Turn end with round 2
  rule: [T5, T1]
  fighters: {Ana: {initiative: 10}, Bok: {}}
  abilities: {chill: {damage: none, gives: [Numbed]}}
  steps:
    - {by: Ana, use: chill, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: [Ana, Ana, Bok, Ana], expect: {round: 2, Bok: {effects: [Numbed]}}}
    - {end: Bok, expect: {Bok: {effects: []}}}

- title: Applying an effect in round 1 extends one from before the battle
  rule: [T5, P8]
  fighters: {Ana: {}, Bok: {effects: [Silenced]}}
  abilities: {hush: {damage: none, gives: [Silenced]}}
  steps:
    - {by: Ana, use: hush, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: [Ana, Bok], expect: {Bok: {effects: [Silenced]}}}
    - {end: Ana, expect: {Bok: {effects: []}}}

- title: A second giver moves the end to a later place
  rule: [T5, P8]
  fighters: {Ana: {}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {hush: {damage: none, gives: [Silenced]}}
  steps:
    - {by: Ana, use: hush, at: Dru, rolls: {Ana: [3], Dru: [1]}}
    - {end: [Ana, Bok]}
    - {by: Cai, use: hush, at: Dru, rolls: {Cai: [3], Dru: [1]}}
    - {end: [Cai, Dru, Ana, Bok], expect: {Dru: {effects: [Silenced]}}}
    - {end: Cai, expect: {Dru: {effects: []}}}

- title: A dead first place passes only after the round has started
  rule: [T5, T4, N8]
  fighters: {Ana: {hearts: 1}, Bok: {hearts: 10, effects: [+2 Regen]}, Cai: {}}
  abilities: {sear: {damage: none, gives: [Cauterized]}}
  steps:
    - {by: Ana, use: sear, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Bok: {hearts: 12}}}
    - {end: Ana}
    - {by: Bok, use: hit, at: Ana, rolls: {Bok: [3], Ana: [1]}}
    - {end: [Bok, Cai], expect: {round: 2, turn: Bok, Bok: {hearts: 12, effects: []}}}

- title: A dead last place passes before the next round starts
  rule: [T5, T4, N8]
  fighters: {Ana: {hearts: 10, effects: [+2 Regen]}, Bok: {}, Dru: {hearts: 1}}
  abilities: {sear: {damage: none, gives: [Cauterized]}}
  steps:
    - {end: [Ana, Bok]}
    - {by: Dru, use: sear, at: Ana, rolls: {Dru: [3], Ana: [1]}}
    - {end: Dru, expect: {Ana: {hearts: 12}}}
    - {by: Ana, use: hit, at: Dru, rolls: {Ana: [3], Dru: [1]}}
    - {end: Ana, expect: {Ana: {effects: [Cauterized]}}}
    - {end: Bok, expect: {round: 3, Ana: {hearts: 14, effects: []}}}

- title: The place of one who escaped still ends a field
  rule: [T5, K3, N15]
  fighters: {Ana: {}, Bok: {}, Dru: {}}
  abilities: {gust: {support: true, targets: field, gives: [Whirlwind]}}
  steps:
    - {end: Ana}
    - {by: Bok, use: gust}
    - {by: Bok, use: escape, rolls: {Bok: [3], Ana: [1]}, pools: {Ana: [10]}}
    - {end: Dru, expect: {field: Whirlwind}}
    - {end: Ana, expect: {turn: Dru, field: null}}

- title: An effect from one who died giving it runs its full time
  rule: [T5, N14]
  fighters: {Ana: {hearts: 1}, Bok: {effects: [Thorns]}, Cai: {}}
  abilities: {chill: {gives: [Numbed]}}
  steps:
    - {by: Ana, use: chill, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {turn: Bok}}
    - {end: [Bok, Cai, Bok], expect: {round: 2, Bok: {effects: [Numbed]}}}
    - {end: Cai, expect: {round: 3, Bok: {effects: []}}}

- title: A turn ended by death still ends its effects
  rule: [T5, T2]
  fighters: {Ana: {hearts: 2, effects: [Cursed]}, Bok: {}, Cai: {}}
  abilities: {hush: {damage: none, gives: [Silenced]}, bolt: {magic: 2}}
  steps:
    - {by: Ana, use: hush, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: [Ana, Bok, Cai]}
    - {by: Ana, use: bolt, at: Bok, expect: {turn: Bok, Bok: {effects: []}}}

- title: A newcomer ahead of the giver does not move the end
  rule: [T5, T6]
  fighters: {Ana: {}, Bok: {}}
  abilities: {hush: {damage: none, gives: [Silenced]}}
  steps:
    - {by: Ana, use: hush, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {join: Cai, as: {initiative: 12}}
    - {end: [Ana, Bok, Cai], expect: {round: 2, turn: Ana, Bok: {effects: [Silenced]}}}
    - {end: Ana, expect: {Bok: {effects: []}}}

- title: A newcomer at the end of the order lengthens the round
  rule: [T5, T6]
  fighters: {Ana: {effects: [Silenced]}, Bok: {}}
  steps:
    - {end: Ana}
    - {join: Dru, as: {}}
    - {end: Bok, expect: {turn: Dru, Ana: {effects: [Silenced]}}}
    - {end: Dru, expect: {Ana: {effects: []}}}

- title: Joining during the Bonus Turns earns none
  rule: [T6, T1]
  fighters: {Ana: {initiative: 14}, Bok: {initiative: 10}}
  steps:
    - {join: Cai, as: {initiative: 12}}
    - {end: Ana, expect: {turn: Bok, round: 0}}
    - {end: [Bok, Ana], expect: {turn: Cai, round: 1}}

- title: A newcomer just ahead of the current turn waits a round
  rule: [T6]
  fighters: {Ana: {}, Bok: {}}
  steps:
    - {end: Ana}
    - {join: Cai, as: {initiative: 8}}
    - {end: Bok, expect: {turn: Ana, round: 2}}
    - {end: Ana, expect: {turn: Cai}}

- title: A newcomer gets Reversal and Regen only at the next round start
  rule: [T6, N25, T4]
  field: Reversal
  fighters: {Ana: {}, Bok: {}}
  steps:
    - {join: Cai, as: {hearts: 10, effects: [+2 Regen]}, expect: {Cai: {hearts: 10, reroll_points: 0}}}
    - {end: [Ana, Bok, Cai], expect: {Cai: {hearts: 12, reroll_points: 1}}}

- title: Death before a Bonus Turn loses it
  rule: [T1, H5]
  fighters: {Ana: {initiative: 12}, Bok: {initiative: 11, hearts: 1}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: Ana, expect: {turn: Ana, round: 1}}
    - {by: Ana, use: hit, at: Dru, rolls: {Ana: [3], Dru: [1]}, expect: {Dru: {hearts: 18}}}

- title: Reversal gives nothing in Bonus Turns
  rule: [N25, T4]
  field: Reversal
  fighters: {Ana: {initiative: 10}, Bok: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, asked: []}
    - {end: Ana, expect: {Ana: {reroll_points: 1}, Bok: {reroll_points: 1}}}

- title: Reversal's point comes at round start and stays to the round's end
  rule: [N25]
  fighters: {Ana: {}, Bok: {}}
  abilities: {flip: {support: true, targets: field, gives: [Reversal]}, swelter: {support: true, targets: field, gives: [Heatwave]}}
  steps:
    - {by: Ana, use: flip, expect: {Ana: {reroll_points: 0}}}
    - {end: [Ana, Bok]}
    - {by: Ana, use: swelter, expect: {Ana: {reroll_points: 1}, Bok: {reroll_points: 1}}}
    - {end: [Ana, Bok], expect: {Ana: {reroll_points: 0}, Bok: {reroll_points: 0}}}

- title: A field that replaces Whirlwind does not end in its stead
  rule: [T5, N15]
  field: Whirlwind
  fighters: {Ana: {}, Bok: {}}
  abilities: {swelter: {support: true, targets: field, gives: [Heatwave]}}
  steps:
    - {by: Ana, use: swelter}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, pools: {Bok: [10]}}
    - {end: [Ana, Bok, Ana, Bok], expect: {field: Heatwave}}

- title: Whirlwind raised again lasts longer and does not stack
  rule: [T5, N15, P4]
  field: Whirlwind
  fighters: {Ana: {}, Bok: {}}
  abilities: {gust: {support: true, targets: field, gives: [Whirlwind]}}
  steps:
    - {by: Ana, use: gust}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}, pools: {Bok: [8]}, expect: {Bok: {bonuses: {}}}}
    - {end: [Ana, Bok], expect: {field: Whirlwind}}
    - {end: Ana, expect: {field: null}}

- title: A Delayed attack lands before Undead ends
  rule: [N13, N24, T5]
  fighters: {Ana: {effects: [Delayed]}, Bok: {hearts: 3, effects: [Undead]}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [9], Bok: [1]}, expect: {round: 2, Bok: {hearts: 1, effects: []}}}

- title: A Delayed attack lands before the field of that turn ends
  rule: [N13, N15, T5]
  fighters: {Ana: {}, Bok: {effects: [Delayed]}, Cai: {}}
  abilities: {gust: {support: true, targets: field, gives: [Whirlwind]}}
  steps:
    - {by: Ana, use: gust}
    - {end: Ana}
    - {by: Bok, use: hit, at: Cai}
    - {end: [Bok, Cai]}
    - {end: Ana, rolls: {Bok: [3], Cai: [1]}, pools: {Cai: [8]}, expect: {field: null, Cai: {hearts: 18}}}

- title: In a duel a Delayed attack lands after its owner's next turn
  rule: [N13]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [2], Bok: [1]}}
    - {end: Ana, rolls: {Ana: [5], Bok: [1]}, expect: {turn: Bok, Bok: {hearts: 15}}}

- title: An empty place does not count toward a Delayed attack
  rule: [P6, N13]
  fighters: {Ana: {effects: [Delayed]}, Bok: {hearts: 1, effects: [+1 Bleeding]}, Cai: {}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Dru}
    - {end: [Ana, Cai]}
    - {end: Dru, rolls: {Ana: [5], Dru: [1]}, expect: {Dru: {hearts: 16}}}

- title: A turn ended by Escape counts toward a Delayed attack
  rule: [N13, T2]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {by: Cai, use: escape, rolls: {Cai: [5], Bok: [1, 2], Ana: [6]}, expect: {turn: Ana, Bok: {hearts: 16}}}

- title: Bonus Turns count toward a Delayed attack
  rule: [N13, T1]
  fighters: {Ana: {initiative: 12, effects: [Delayed]}, Bok: {initiative: 10}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Ana, rolls: {Ana: [5], Bok: [1]}, expect: {round: 1, turn: Bok, Bok: {hearts: 16}}}

- title: An effect from a Delayed attack counts from the turn it lands in
  rule: [N13, T5]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}, Dru: {}}
  abilities: {hush: {damage: none, gives: [Silenced]}}
  steps:
    - {by: Ana, use: hush, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [5], Bok: [1]}}
    - {end: [Dru, Ana, Bok], expect: {Bok: {effects: [Silenced]}}}
    - {end: Cai, expect: {Bok: {effects: []}}}

- title: A Delayed attack that wins stops the next round from starting
  rule: [N13, T8]
  fighters: {Ana: {hearts: 10, effects: [Delayed, +3 Bleeding]}, Bok: {hearts: 2}, Cai: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [5], Bok: [1]}, expect: {winner: party, Ana: {hearts: 7}}}

- title: A Delayed attack can kill the one whose turn comes next
  rule: [N13, H5]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}, Cai: {}, Dru: {hearts: 2}}
  steps:
    - {by: Ana, use: hit, at: Dru}
    - {end: [Ana, Bok]}
    - {end: Cai, rolls: {Ana: [5], Dru: [1]}, expect: {turn: Ana, round: 2}}

- title: Undead ends before the next round's Bleeding
  rule: [N24, T4, T5]
  fighters: {Ana: {hearts: 1, effects: [Undead, +3 Bleeding, +2 Magic Regen]}, Bok: {}, Cai: {}}
  expect: {Ana: {hearts: 1, magic: 9}}
  steps:
    - {end: [Ana, Bok, Cai], expect: {turn: Bok, Ana: {hearts: 0, magic: 9}}}

- title: A round start runs to its end before the battle is judged
  rule: [T8, T4]
  fighters: {Ana: {hearts: 2, effects: [+1 Bleeding]}, Bok: {hearts: 2, effects: [+1 Bleeding]}}
  steps:
    - {end: [Ana, Bok], expect: {winner: nobody, Ana: {hearts: 0}, Bok: {hearts: 0}}}

- title: The first round start can end the battle
  rule: [T8, T4]
  fighters: {Ana: {}, Bok: {hearts: 1, effects: [+1 Bleeding]}, Cai: {hearts: 1, effects: [+1 Bleeding]}}
  expect: {winner: party, Cai: {hearts: 1}}
  steps:
    - {end: Ana, refused: true}

- title: Winning foes do not rise again
  rule: [T8]
  fighters: {Ana: {hearts: 1}, Bok: {hearts: 1}, Dru: {}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {end: Ana}
    - {by: Dru, use: hit, at: Ana, rolls: {Dru: [3], Ana: [1]}, expect: {winner: foes, Ana: {hearts: 0}, Bok: {hearts: 0}}}

- title: Three sides fight until one is left
  rule: [T8, D4]
  fighters: {Ana: {hearts: 1}, Bok: {}, Dru: {side: beasts, hearts: 5}}
  abilities: {spin: {targets: enemies}, mend: {support: true, heals: 2}}
  steps:
    - {end: Ana}
    - {by: Bok, use: mend, at: Dru, refused: true}
    - {by: Bok, use: cover, at: Dru, refused: true}
    - {by: Bok, use: spin, rolls: {Bok: [4], Ana: [1], Dru: [1]}, expect: {winner: null, Ana: {hearts: 0}, Dru: {hearts: 2}}}
    - {end: Bok}
    - {by: Dru, use: hit, at: Bok, rolls: {Dru: [21], Bok: [1]}, expect: {winner: beasts, Ana: {hearts: 0}}}

- title: A penalty that ends with the battle gives nothing back
  rule: [B3, T8]
  fighters: {Ana: {effects: [-8 Hearts, -4 Magic]}, Bok: {hearts: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {winner: party, Ana: {hearts: 12, max_hearts: 20, magic: 6, max_magic: 10}}}

- title: A gain that ends with the battle only caps
  rule: [B3, T8, N25]
  field: Reversal
  fighters: {Ana: {hearts: 5, magic: 8, reroll_points: 1, effects: [+8 Hearts, +4 Magic]}, Bok: {hearts: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {Ana: {hearts: 13, max_hearts: 20, magic: 10, max_magic: 10, reroll_points: 1}}}

- title: Charge survives other actions and a part charge is lost to another
  rule: [T3]
  fighters: {Ana: {}, Bok: {}}
  abilities: {quake: {charge: 2}, spin: {charge: 1}}
  steps:
    - {by: Ana, charge: quake}
    - {by: Ana, charge: spin}
    - {end: [Ana, Bok]}
    - {by: Ana, charge: quake}
    - {by: Ana, use: quake, at: Bok, refused: true}
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1], Bok: [2]}}
    - {end: [Ana, Bok]}
    - {by: Ana, charge: quake}
    - {by: Ana, use: quake, at: Bok, rolls: {Ana: [3], Bok: [2]}, expect: {Bok: {hearts: 19}}}

- title: Nobody joins a finished battle
  rule: [T6, T8]
  fighters: {Ana: {}, Bok: {hearts: 1}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [3], Bok: [1]}}
    - {join: Dru, as: {}, refused: true, expect: {winner: party}}

- title: A newcomer's turn counts toward a Delayed attack
  rule: [N13, T6]
  fighters: {Ana: {effects: [Delayed]}, Bok: {}}
  steps:
    - {by: Ana, use: hit, at: Bok}
    - {join: Cai, as: {initiative: 8}}
    - {end: [Ana, Cai]}
    - {end: Bok, rolls: {Ana: [3], Bok: [1]}, expect: {round: 2, Bok: {hearts: 18}}}

- title: An effect from a counter in a Bonus Turn ends with round 1
  rule: [T5, K2]
  fighters: {Ana: {initiative: 10}, Bok: {counter: true}}
  abilities: {hush: {damage: none, gives: [Silenced]}}
  steps:
    - {by: Ana, use: hit, at: Bok, rolls: {Ana: [1, 1], Bok: [2, 3]}, counter: {by: Bok, use: hush}}
    - {end: [Ana, Ana], expect: {Ana: {effects: [Silenced]}}}
    - {end: Bok, expect: {Ana: {effects: []}}}
