# Skirmish: the grid and the order of turns (S7-S9, S13, S14).
# Written from the rules alone, without reading the engine; every value is worked out by hand.

# ---- Paths, corners and blocking

- title: Five squares is the limit at Speed 0, and a refused move costs nothing
  game: skirmish
  rule: [S8]
  fighters: {Ana: {at: [10, 10]}, Bok: {at: [25, 25]}}
  steps:
    - {by: Ana, move: [16, 10], refused: true}
    - {by: Ana, move: [10, 4], refused: true}
    - {by: Ana, move: [4, 16], refused: true}
    - {by: Ana, move: [5, 15], expect: {Ana: {at: [5, 15]}, turn: Ana}}

- title: Nobody steps off the grid, but its far corner is a square like any other
  game: skirmish
  rule: [S8, S13]
  fighters: {Ana: {at: [27, 27]}, Bok: {at: [1, 1]}}
  steps:
    - {by: Ana, move: [30, 27], refused: true}
    - {by: Ana, rush: [27, 30], refused: true}
    - {by: Ana, move: [29, 29], expect: {Ana: {at: [29, 29]}}}
    - {end: Ana}
    - {by: Bok, move: [-1, 1], refused: true}
    - {by: Bok, rush: [1, -1], refused: true}
    - {by: Bok, move: [0, 0], expect: {Bok: {at: [0, 0]}}}

- title: The move may follow the action, and there is only one of each
  game: skirmish
  rule: [S8]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [4], expect: {Bok: {sp: 24}}}
    - {by: Ana, attack: blade, at: Bok, refused: true}
    - {by: Ana, move: [0, 1], expect: {Ana: {at: [0, 1]}, turn: Ana}}
    - {by: Ana, move: [0, 2], refused: true}
    - {by: Ana, attack: blade, at: Bok, refused: true}

- title: A fighter can do nothing during another fighter's turn
  game: skirmish
  rule: [S8, S13, S14]
  traits: {blade: {boost: {name: Keen, turns: 2}}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [1, 0], traits: {blade: 1}}}
  steps:
    - {by: Bok, move: [2, 0], refused: true}
    - {by: Bok, rush: [9, 0], refused: true}
    - {by: Bok, attack: blade, at: Ana, refused: true}
    - {by: Bok, boost: blade, at: Bok, refused: true}
    - {by: Bok, delay: true, refused: true}
    - {by: Bok, resume: true, refused: true}

- title: No move or Rush ends on a wall, an ally or an enemy
  game: skirmish
  rule: [S8, S13]
  walls: [[5, 7]]
  fighters: {Ana: {at: [5, 5]}, Bok: {at: [7, 5]}, Cai: {at: [3, 5]}}
  steps:
    - {by: Ana, move: [5, 7], refused: true}
    - {by: Ana, move: [7, 5], refused: true}
    - {by: Ana, move: [3, 5], refused: true}
    - {by: Ana, rush: [5, 7], refused: true}
    - {by: Ana, rush: [7, 5], refused: true}
    - {by: Ana, rush: [3, 5], refused: true}

- title: A single wall on either side of a diagonal step costs an extra square
  game: skirmish
  rule: [S8]
  walls: [[1, 0], [20, 21]]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [20, 20]}}
  steps:
    - {by: Ana, move: [5, 5], refused: true}
    - {by: Ana, move: [4, 5], expect: {Ana: {at: [4, 5]}}}
    - {end: Ana}
    - {by: Bok, move: [25, 25], refused: true}
    - {by: Bok, move: [25, 24], expect: {Bok: {at: [25, 24]}}}

- title: Two walls that meet at a corner stop a step between them, but not a blow
  game: skirmish
  rule: [S8, S9, S13]
  walls: [[1, 0], [0, 1]]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [3, 3]}}
  steps:
    - {by: Ana, move: [1, 1], refused: true}
    - {by: Ana, rush: [1, 1], refused: true}
    - {end: Ana}
    - {by: Bok, move: [1, 1]}
    - {end: Bok}
    - {by: Ana, attack: blade, at: Bok, dice: [5], expect: {Bok: {sp: 23}}}

- title: A diagonal step may slip between two enemies
  game: skirmish
  rule: [S8]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [1, 0]}, Dru: {at: [0, 1]}}
  steps:
    - {by: Ana, move: [5, 5], expect: {Ana: {at: [5, 5]}}}

- title: A pillar right ahead costs a square, and one a step further off costs nothing
  game: skirmish
  rule: [S8]
  walls: [[1, 5], [2, 15]]
  fighters: {Ana: {at: [0, 5]}, Bok: {at: [0, 15]}}
  steps:
    - {by: Ana, move: [5, 5], refused: true}
    - {by: Ana, move: [4, 5], expect: {Ana: {at: [4, 5]}}}
    - {end: Ana}
    - {by: Bok, move: [5, 15], expect: {Bok: {at: [5, 15]}}}

- title: A doorway must be entered and left straight on
  game: skirmish
  rule: [S8]
  walls: [[3, 0], [3, 1], [3, 3], [3, 4], [3, 5], [3, 6]]
  fighters: {Ana: {at: [2, 1]}, Bok: {at: [20, 20]}}
  steps:
    # [2, 2], [3, 2] and [4, 2] take three squares, which leaves two.
    - {by: Ana, move: [7, 2], refused: true}
    - {by: Ana, move: [6, 5], refused: true}
    - {by: Ana, move: [6, 4], expect: {Ana: {at: [6, 4]}}}

- title: An enemy on the diagonal makes the way one square longer
  game: skirmish
  rule: [S8]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [2, 2]}}
  steps:
    - {by: Ana, move: [5, 5], refused: true}
    - {by: Ana, move: [4, 4], expect: {Ana: {at: [4, 4]}}}

- title: In a corridor an ally is passed at no cost, and an enemy not at all
  game: skirmish
  rule: [S8]
  walls: [[0, 1], [1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1], [7, 1], [8, 1], [9, 1]]
  fighters: {Ana: {at: [0, 0]}, Cai: {at: [2, 0]}, Bok: {at: [6, 0]}}
  steps:
    - {by: Ana, move: [5, 0], expect: {Ana: {at: [5, 0]}, Cai: {at: [2, 0]}}}
    - {end: Ana}
    - {by: Bok, move: [4, 0], refused: true}
    - {end: Bok}
    - {by: Cai, move: [7, 0], refused: true}
    - {by: Cai, rush: [7, 0], refused: true}

- title: A fallen enemy can be stepped over at once, but not stood upon
  game: skirmish
  rule: [S8, S21]
  walls: [[0, 1], [1, 1], [2, 1], [3, 1]]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0], sp: 3}, Dru: {at: [20, 20]}}
  steps:
    - {by: Ana, move: [5, 0], refused: true}
    - {by: Ana, attack: blade, at: Bok, dice: [1], expect: {Bok: {sp: 0}}}
    - {by: Ana, move: [1, 0], refused: true}
    - {by: Ana, move: [5, 0], expect: {Ana: {at: [5, 0]}, Bok: {at: [1, 0]}}}

# ---- Range and lines of sight

- title: Melee reaches a diagonal neighbour and no further, whatever the rank
  game: skirmish
  rule: [S5, S8, S9]
  traits: {blade: {}}
  fighters: {Ana: {at: [5, 5], traits: {blade: 4}, drawbacks: [blade]}, Bok: {at: [7, 5]}, Dru: {at: [4, 6]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, refused: true}
    - {by: Ana, attack: blade, at: Dru, dice: [2], expect: {Dru: {sp: 18}}}

- title: A shot reaches as far along a diagonal as along a row
  game: skirmish
  rule: [S8, S9]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [10, 10], traits: {bow: 3}}, Bok: {at: [17, 10]}, Dru: {at: [4, 4]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, refused: true}
    - {by: Ana, attack: bow, at: Dru, dice: [3], expect: {Dru: {sp: 21}}}

- title: A step aside opens a shot that a wall was blocking
  game: skirmish
  rule: [S8, S9]
  walls: [[3, 5]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [2, 5], traits: {bow: 2}}, Bok: {at: [6, 5]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, refused: true}
    # From [2, 4] the line stays in row 4 until x = 4, past the wall.
    - {by: Ana, move: [2, 4]}
    - {by: Ana, attack: bow, at: Bok, dice: [5], expect: {Bok: {sp: 21}}}

- title: Either of the two squares along a knight's move blocks the shot
  game: skirmish
  rule: [S8]
  walls: [[6, 5], [4, 4]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [5, 5], traits: {bow: 2}}, Bok: {at: [7, 6], traits: {bow: 2}}, Dru: {at: [3, 4], traits: {bow: 2}}}
  steps:
    - {by: Ana, attack: bow, at: Bok, refused: true}
    - {by: Ana, attack: bow, at: Dru, refused: true}
    - {end: Ana}
    - {by: Bok, attack: bow, at: Ana, refused: true}
    - {end: Bok}
    - {by: Dru, attack: bow, at: Ana, refused: true}

- title: A shallow shot that only touches the corners of two walls lands, both ways
  game: skirmish
  rule: [S8]
  walls: [[1, 1], [2, 0]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], traits: {bow: 2}}, Bok: {at: [3, 1], traits: {bow: 2}}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [5], expect: {Bok: {sp: 21}}}
    - {end: Ana}
    - {by: Bok, attack: bow, at: Ana, dice: [6], expect: {Ana: {sp: 20}}}

- title: A steep shot grazes corners just as a shallow one does
  game: skirmish
  rule: [S8]
  walls: [[9, 9], [10, 8]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [10, 10], traits: {bow: 2}}, Bok: {at: [9, 7]}, Dru: {at: [10, 7]}}
  steps:
    - {by: Ana, attack: bow, at: Dru, refused: true}
    - {by: Ana, attack: bow, at: Bok, dice: [2], expect: {Bok: {sp: 24}}}

- title: The thinnest sliver of a wall blocks a shot, from either end
  game: skirmish
  rule: [S8]
  walls: [[1, 0]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], traits: {bow: 5}}, Bok: {at: [10, 9], traits: {bow: 5}}, Dru: {at: [9, 10]}}
  steps:
    # The line to Bok enters column 1 at y = 0.45, inside the wall; the line to Dru at y = 0.56, outside it.
    - {by: Ana, attack: bow, at: Bok, refused: true}
    - {by: Ana, attack: bow, at: Dru, dice: [1], expect: {Dru: {sp: 19}}}
    - {end: Ana}
    - {by: Bok, attack: bow, at: Ana, refused: true}

- title: Walls behind the archer, behind the target and beside the line do not matter
  game: skirmish
  rule: [S8]
  walls: [[4, 5], [9, 5], [6, 4], [7, 4], [6, 6], [7, 6]]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [5, 5], traits: {bow: 2}}, Bok: {at: [8, 5]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [7], expect: {Bok: {sp: 19}}}

- title: A shot passes friends and foes who stand in its line
  game: skirmish
  rule: [S8, S9]
  traits: {bow: {range: ranged}}
  fighters: {Ana: {at: [0, 0], traits: {bow: 2}}, Cai: {at: [1, 0]}, Dru: {at: [2, 0]}, Bok: {at: [4, 0]}}
  steps:
    - {by: Ana, attack: bow, at: Bok, dice: [5], expect: {Bok: {sp: 21}, Cai: {sp: 30}, Dru: {sp: 30}}}

# ---- Rush and Sprint

- title: Speed is added to the move before Rush doubles or triples it
  game: skirmish
  rule: [S8, S13]
  fighters: {Ana: {at: [0, 0], speed: 2}, Bok: {at: [29, 0], speed: 2}}
  steps:
    - {by: Ana, rush: [15, 1], refused: true}
    - {by: Ana, rush: [14, 1], expect: {Ana: {at: [14, 1]}}}
    - {end: Ana}
    - {by: Bok, rush: [29, 22], refused: true}
    - {by: Bok, rush: [29, 21], expect: {Bok: {at: [29, 21]}}}

- title: Both diagonals are straight lines for a Rush, and other slopes are not
  game: skirmish
  rule: [S13]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [29, 5]}}
  steps:
    - {by: Ana, rush: [16, 16], refused: true}
    - {by: Ana, rush: [15, 14], refused: true}
    - {by: Ana, rush: [12, 6], refused: true}
    - {by: Ana, rush: [15, 15], expect: {Ana: {at: [15, 15]}}}
    - {end: Ana}
    - {by: Bok, rush: [14, 20], expect: {Bok: {at: [14, 20]}}}

- title: A wall in the row cuts a Rush down to double, by the way round
  game: skirmish
  rule: [S8, S13]
  walls: [[5, 5]]
  fighters: {Ana: {at: [0, 5]}, Bok: {at: [25, 25]}}
  steps:
    - {by: Ana, rush: [15, 5], refused: true}
    - {by: Ana, rush: [11, 5], refused: true}
    - {by: Ana, rush: [10, 5], expect: {Ana: {at: [10, 5]}}}

- title: An enemy spoils a straight Rush, and an ally does not
  game: skirmish
  rule: [S8, S13]
  fighters: {Ana: {at: [5, 5]}, Bok: {at: [10, 5]}, Cai: {at: [5, 10]}}
  steps:
    - {by: Ana, rush: [16, 5], refused: true}
    - {by: Ana, rush: [5, 20], expect: {Ana: {at: [5, 20]}}}

- title: A wall beside a diagonal spoils a straight Rush, and walls beside a row do not
  game: skirmish
  rule: [S8, S13]
  walls: [[3, 2], [4, 19], [4, 21], [16, 20]]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [0, 20]}}
  steps:
    - {by: Ana, rush: [15, 15], refused: true}
    - {by: Ana, rush: [10, 10], refused: true}
    - {by: Ana, rush: [9, 9], expect: {Ana: {at: [9, 9]}}}
    - {end: Ana}
    - {by: Bok, rush: [15, 20], expect: {Bok: {at: [15, 20]}}}

- title: A straight Rush runs over an enemy who fell earlier
  game: skirmish
  rule: [S8, S13, S21]
  traits: {dread: {type: mental}}
  fighters: {Ana: {at: [4, 1], traits: {dread: 1}}, Bok: {at: [4, 0], wp: 2}, Cai: {at: [0, 0]}, Dru: {at: [25, 25]}}
  steps:
    - {by: Ana, attack: dread, at: Bok, dice: [1], expect: {Bok: {wp: 0}}}
    - {end: Ana, expect: {turn: Cai}}
    - {by: Cai, rush: [4, 0], refused: true}
    - {by: Cai, rush: [15, 0], expect: {Cai: {at: [15, 0]}}}

- title: It is too late to Rush after a move, an attack or a Boost
  game: skirmish
  rule: [S13]
  traits: {blade: {boost: {name: Keen, turns: 2}}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [2, 0], traits: {blade: 1}}, Cai: {at: [0, 9], traits: {blade: 1}}}
  steps:
    - {by: Ana, move: [1, 0]}
    - {by: Ana, rush: [1, 3], refused: true}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [1]}
    - {by: Bok, rush: [5, 0], refused: true}
    - {end: Bok}
    - {by: Cai, boost: blade, at: Cai}
    - {by: Cai, rush: [3, 9], refused: true}

- title: Even a short Rush uses up both the move and the action
  game: skirmish
  rule: [S13, S14]
  traits: {might: {boost: {name: Mighty, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {might: 1}}, Bok: {at: [20, 20]}}
  steps:
    - {by: Ana, rush: [2, 0], expect: {Ana: {at: [2, 0]}, turn: Ana}}
    - {by: Ana, move: [3, 0], refused: true}
    - {by: Ana, rush: [3, 0], refused: true}
    - {by: Ana, boost: might, at: Ana, refused: true}
    - {by: Ana, delay: true, refused: true}

- title: Sprint adds its three squares after Rush has doubled or tripled
  game: skirmish
  rule: [S13, S17]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [0, 10]}}
  steps:
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 27}}}
    - {by: Ana, rush: [14, 1], refused: true}
    - {by: Ana, rush: [13, 1], expect: {Ana: {at: [13, 1]}}}
    - {end: Ana}
    - {by: Bok, effort: sprint}
    - {by: Bok, rush: [19, 10], refused: true}
    - {by: Bok, rush: [18, 10], expect: {Bok: {at: [18, 10], sp: 27}}}

- title: A Sprint after the attack lengthens the retreat
  game: skirmish
  rule: [S8, S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], speed: 5, traits: {blade: 1}}, Bok: {at: [1, 0]}}
  steps:
    - {by: Ana, attack: blade, at: Bok, dice: [3], expect: {Bok: {sp: 25}}}
    - {by: Ana, move: [0, 11], refused: true}
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 27}}}
    - {by: Ana, move: [0, 14], refused: true}
    - {by: Ana, move: [0, 13], expect: {Ana: {at: [0, 13]}}}

- title: An unused Sprint is gone with the turn, and another can be bought
  game: skirmish
  rule: [S8, S17]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [20, 20]}}
  steps:
    - {by: Ana, effort: sprint}
    - {end: Ana}
    - {by: Bok, move: [26, 20], refused: true}
    - {end: Bok}
    - {by: Ana, move: [6, 0], refused: true}
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 24}}}
    - {by: Ana, move: [9, 0], refused: true}
    - {by: Ana, move: [8, 0], expect: {Ana: {at: [8, 0]}}}

# ---- Initiative and surprise

- title: The order goes by Speed and then by the roll, round after round
  game: skirmish
  rule: [S7]
  fighters:
    Ana: {at: [0, 0], initiative: 100}
    Bok: {at: [9, 0], initiative: 2, speed: 1}
    Cai: {at: [0, 9], initiative: 99, speed: 1}
    Dru: {at: [9, 9], initiative: 1, speed: 2}
  expect: {order: [Dru, Cai, Bok, Ana], turn: Dru, round: 1}
  steps:
    - {end: [Dru, Cai, Bok], expect: {turn: Ana, round: 1}}
    - {end: Ana, expect: {turn: Dru, round: 2, order: [Dru, Cai, Bok, Ana]}}

- title: Ambushers go in their own order, and act again in the first round
  game: skirmish
  rule: [S7, S8]
  surprise: party
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [6, 5]}, Cai: {at: [0, 5], speed: 1, traits: {blade: 1}}}
  expect: {turn: Cai, round: 0}
  steps:
    - {by: Cai, move: [5, 5]}
    - {by: Cai, attack: blade, at: Bok, dice: [4], expect: {Bok: {sp: 24}}}
    - {end: Cai, expect: {turn: Ana, round: 0}}
    - {end: Ana, expect: {turn: Cai, round: 1, order: [Cai, Ana, Bok]}}
    - {by: Cai, attack: blade, at: Bok, dice: [5], expect: {Bok: {sp: 17}}}

- title: The surprised take no turn, however quick, so their durations do not run
  game: skirmish
  rule: [S7, S19]
  surprise: foes
  fighters:
    Ana: {at: [0, 0], speed: 5, statuses: [{name: Dazed, turns: 2}]}
    Bok: {at: [9, 0], statuses: [{name: Dazed, turns: 2}]}
  expect: {turn: Bok, round: 0}
  steps:
    - {by: Ana, move: [1, 0], refused: true}
    - {by: Ana, effort: shake off, status: Dazed, refused: true}
    - {end: Bok, expect: {turn: Ana, round: 1, Ana: {statuses: {Dazed: 2}}, Bok: {statuses: {Dazed: 1}}}}

- title: A fighter felled in the ambush does not open the first round
  game: skirmish
  rule: [S7, S21]
  surprise: foes
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 5}, Cai: {at: [0, 9]}, Dru: {at: [1, 0], traits: {blade: 1}}}
  steps:
    - {by: Dru, attack: blade, at: Ana, dice: [3], expect: {Ana: {sp: 0}, winner: null}}
    - {end: Dru, expect: {turn: Cai, round: 1}}

- title: An ambusher's Delay taken in the first round is that round's turn
  game: skirmish
  rule: [S7, S14]
  surprise: foes
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}}
  steps:
    - {by: Bok, delay: true, expect: {turn: Ana, round: 1}}
    - {by: Ana, move: [1, 0]}
    - {by: Bok, resume: true, expect: {turn: Bok, round: 1, order: [Bok, Ana, Cai]}}
    - {end: Bok, expect: {turn: Ana, round: 1}}
    - {end: Ana, expect: {turn: Cai, round: 1}}
    - {end: Cai, expect: {turn: Bok, round: 2}}

- title: A place won by a Delay in the surprise round is kept afterwards
  game: skirmish
  rule: [S7, S14]
  surprise: party
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}}
  steps:
    - {by: Ana, delay: true, expect: {turn: Cai, round: 0}}
    - {by: Cai, move: [1, 9]}
    - {by: Ana, resume: true, expect: {turn: Ana, round: 0}}
    - {end: Ana, expect: {turn: Cai, round: 0}}
    - {end: Cai, expect: {turn: Bok, round: 1, order: [Bok, Ana, Cai]}}

# ---- Delay

- title: It is too late to Delay after a move, an attack or a Boost
  game: skirmish
  rule: [S14]
  traits: {blade: {boost: {name: Keen, turns: 2}}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [2, 0], traits: {blade: 1}}, Cai: {at: [0, 9], traits: {blade: 1}}}
  steps:
    - {by: Ana, move: [1, 0]}
    - {by: Ana, delay: true, refused: true}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [1]}
    - {by: Bok, delay: true, refused: true}
    - {end: Bok}
    - {by: Cai, boost: blade, at: Cai}
    - {by: Cai, delay: true, refused: true}

- title: A waiting fighter does nothing before the trigger, and resumes only once
  game: skirmish
  rule: [S14, S17]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [1, 0]}, Cai: {at: [0, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Ana, move: [0, 1], refused: true}
    - {by: Ana, attack: blade, at: Bok, refused: true}
    - {by: Ana, effort: sprint, refused: true}
    - {by: Bok, move: [1, 1]}
    - {by: Ana, resume: true, expect: {turn: Ana, round: 1, order: [Ana, Bok, Cai]}}
    - {by: Ana, resume: true, refused: true}
    - {end: Ana, expect: {turn: Bok}}
    - {by: Ana, resume: true, refused: true}
    - {end: Bok, expect: {turn: Cai, round: 1}}

- title: A delayed turn is a whole turn, and the interrupted fighter keeps an unused action
  game: skirmish
  rule: [S8, S14]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [9, 0], traits: {blade: 2}}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [6, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, move: [5, 0]}
    - {by: Bok, attack: blade, at: Ana, refused: true}
    - {by: Ana, attack: blade, at: Bok, dice: [5], expect: {Bok: {sp: 23}}}
    - {end: Ana, expect: {turn: Bok, round: 1}}
    - {by: Bok, move: [7, 0], refused: true}
    - {by: Bok, attack: blade, at: Ana, dice: [5], expect: {Ana: {sp: 21}}}

- title: An interrupted fighter who has attacked keeps the move and gets no second attack
  game: skirmish
  rule: [S8, S14]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [1, 0], traits: {blade: 1}}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, attack: blade, at: Ana, dice: [2], expect: {Ana: {sp: 26}}}
    - {by: Ana, resume: true}
    - {end: Ana, expect: {turn: Bok}}
    - {by: Bok, attack: blade, at: Ana, refused: true}
    - {by: Bok, move: [6, 0], expect: {Bok: {at: [6, 0]}}}

- title: A delayed Rush carries a fighter out of reach of the blow to come
  game: skirmish
  rule: [S9, S13, S14]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [5, 0], traits: {blade: 1}}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, rush: [0, 15], expect: {Ana: {at: [0, 15]}}}
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, refused: true}

- title: A Sprint waits out an interruption, and belongs only to the one who paid
  game: skirmish
  rule: [S14, S17]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [0, 10]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, effort: sprint, expect: {Bok: {sp: 27}}}
    - {by: Ana, resume: true}
    - {by: Ana, move: [6, 0], refused: true}
    - {by: Ana, effort: sprint, expect: {Ana: {sp: 27}}}
    - {by: Ana, move: [8, 0]}
    - {end: Ana}
    - {by: Bok, effort: sprint, refused: true}
    - {by: Bok, move: [8, 10], expect: {Bok: {at: [8, 10], sp: 27}}}

- title: A Delay taken in the next round moves the fighter up, and gives no second turn there
  game: skirmish
  rule: [S14]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}, Dru: {at: [9, 9]}}
  steps:
    - {end: [Ana, Bok, Cai]}
    - {by: Dru, delay: true, expect: {turn: Ana, round: 2}}
    - {end: Ana}
    - {by: Bok, move: [8, 0]}
    - {by: Dru, resume: true, expect: {turn: Dru, round: 2, order: [Ana, Dru, Bok, Cai]}}
    - {end: Dru, expect: {turn: Bok, round: 2}}
    - {end: [Bok, Cai], expect: {turn: Ana, round: 3}}
    - {end: Ana, expect: {turn: Dru, round: 3}}

- title: Interrupting the first fighter of the next round puts the delayer at its head
  game: skirmish
  rule: [S14, S19]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0], statuses: [{name: Dazed, turns: 4}]}, Cai: {at: [0, 9]}}
  steps:
    - {end: Ana}
    - {by: Bok, delay: true, expect: {turn: Cai, round: 1}}
    - {end: Cai, expect: {turn: Ana, round: 2}}
    - {by: Ana, move: [1, 0]}
    - {by: Bok, resume: true, expect: {turn: Bok, round: 2, order: [Bok, Ana, Cai]}}
    - {end: Bok, expect: {turn: Ana, round: 2, Bok: {statuses: {Dazed: 3}}}}
    - {end: Ana, expect: {turn: Cai, round: 2}}
    - {end: Cai, expect: {turn: Bok, round: 3, Bok: {statuses: {Dazed: 3}}}}

- title: A Delay that is taken counts as exactly one turn for durations
  game: skirmish
  rule: [S14, S19]
  fighters: {Ana: {at: [0, 0], statuses: [{name: Dazed, turns: 3}]}, Bok: {at: [9, 0]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [8, 0]}
    - {by: Ana, resume: true}
    - {end: Ana, expect: {Ana: {statuses: {Dazed: 2}}}}
    - {end: Bok, expect: {turn: Ana, round: 2, Ana: {statuses: {Dazed: 2}}}}

- title: A lost Delay counts as one turn, and the fresh turn as another
  game: skirmish
  rule: [S14, S19]
  fighters: {Ana: {at: [0, 0], statuses: [{name: Dazed, turns: 3}, {name: Pinned, turns: 1}]}, Bok: {at: [9, 0]}}
  steps:
    - {by: Ana, delay: true}
    - {end: Bok, expect: {turn: Ana, round: 2, Ana: {statuses: {Dazed: 2}}}}
    - {by: Ana, resume: true, refused: true}
    - {end: Ana, expect: {turn: Bok, round: 2, Ana: {statuses: {Dazed: 1}}}}

- title: A Condition with one turn left still weakens the delayed attack
  game: skirmish
  rule: [S14, S19, S20]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}, statuses: [{name: Feeble, turns: 1, dealt: -50}]}, Bok: {at: [4, 0]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, attack: blade, at: Bok, dice: [8], expect: {Bok: {sp: 25}}}
    - {end: Ana, expect: {Ana: {statuses: {}}}}

- title: An interrupted turn runs down the Conditions it began with, and not one gained midway
  game: skirmish
  rule: [S14, S19]
  traits: {frost: {inflicts: {name: Chilled, turns: 2}}}
  fighters: {Ana: {at: [0, 0], traits: {frost: 1}}, Bok: {at: [4, 0], statuses: [{name: Dazed, turns: 3}]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, attack: frost, at: Bok, dice: [1]}
    - {end: Ana, expect: {Bok: {statuses: {Dazed: 3, Chilled: 2}}}}
    - {end: Bok, expect: {Bok: {statuses: {Dazed: 2, Chilled: 2}}}}
    - {end: [Ana, Bok], expect: {Bok: {statuses: {Dazed: 1, Chilled: 1}}}}

- title: When everyone delays the round moves on, and the Delays still waiting can be taken
  game: skirmish
  rule: [S14]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, delay: true}
    - {by: Cai, delay: true, expect: {turn: Ana, round: 2, order: [Ana, Bok, Cai]}}
    - {by: Ana, move: [1, 0]}
    - {by: Cai, resume: true, expect: {turn: Cai, round: 2, order: [Cai, Ana, Bok]}}
    - {end: [Cai, Ana], expect: {turn: Bok, round: 2}}
    - {by: Bok, resume: true, refused: true}
    - {end: Bok, expect: {turn: Cai, round: 3}}

- title: Two Delays taken one after the other line up in the order they were taken
  game: skirmish
  rule: [S14]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}, Dru: {at: [9, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, delay: true}
    - {by: Cai, move: [1, 9]}
    - {by: Bok, resume: true}
    - {end: Bok, expect: {turn: Cai}}
    - {by: Ana, resume: true, expect: {order: [Bok, Ana, Cai, Dru]}}
    - {end: Ana, expect: {turn: Cai}}
    - {end: Cai, expect: {turn: Dru, round: 1}}
    - {end: Dru, expect: {turn: Bok, round: 2}}

- title: Three nested interruptions unwind from the innermost, each turn as it was left
  game: skirmish
  rule: [S14]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}, Dru: {at: [9, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, delay: true}
    - {by: Cai, delay: true}
    - {by: Dru, move: [8, 9]}
    - {by: Ana, resume: true, expect: {turn: Ana, order: [Bok, Cai, Ana, Dru]}}
    - {by: Ana, move: [1, 0]}
    - {by: Bok, resume: true, expect: {turn: Bok, order: [Cai, Bok, Ana, Dru]}}
    - {by: Cai, resume: true, expect: {turn: Cai, order: [Cai, Bok, Ana, Dru]}}
    - {end: Cai, expect: {turn: Bok, round: 1}}
    - {by: Bok, move: [8, 0]}
    - {end: Bok, expect: {turn: Ana, round: 1}}
    - {by: Ana, move: [2, 0], refused: true}
    - {end: Ana, expect: {turn: Dru, round: 1}}
    - {by: Dru, move: [7, 9], refused: true}
    - {end: Dru, expect: {turn: Cai, round: 2}}

- title: Nested Delays from the last round each use up the new round's turn
  game: skirmish
  rule: [S14]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9]}, Dru: {at: [9, 9]}}
  steps:
    - {end: [Ana, Bok]}
    - {by: Cai, delay: true}
    - {by: Dru, delay: true, expect: {turn: Ana, round: 2}}
    - {by: Ana, move: [1, 0]}
    - {by: Cai, resume: true}
    - {by: Cai, move: [1, 9]}
    - {by: Dru, resume: true, expect: {turn: Dru, round: 2, order: [Dru, Cai, Ana, Bok]}}
    - {end: [Dru, Cai, Ana], expect: {turn: Bok, round: 2}}
    - {end: Bok, expect: {turn: Dru, round: 3}}

# ---- Defeats around a Delay

- title: A fighter felled while waiting cannot resume, and is passed over
  game: skirmish
  rule: [S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 4}, Bok: {at: [1, 0], traits: {blade: 1}}, Cai: {at: [0, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, attack: blade, at: Ana, dice: [2], expect: {Ana: {sp: 0}, winner: null}}
    - {by: Ana, resume: true, refused: true}
    - {end: [Bok, Cai], expect: {turn: Bok, round: 2}}

- title: Felling the interrupted fighter passes play on, once the delayed turn is over
  game: skirmish
  rule: [S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [4, 0], sp: 5}, Cai: {at: [0, 9]}, Dru: {at: [9, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, attack: blade, at: Bok, dice: [3], expect: {Bok: {sp: 0}, turn: Ana}}
    - {by: Ana, move: [0, 3]}
    - {end: Ana, expect: {turn: Cai, round: 1}}
    - {end: [Cai, Dru], expect: {turn: Ana, round: 2}}
    - {end: Ana, expect: {turn: Cai, round: 2}}

- title: Felling the round's last fighter in an interruption leads into the next round
  game: skirmish
  rule: [S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Bok: {at: [9, 9]}, Dru: {at: [4, 0], sp: 5}}
  steps:
    - {by: Ana, delay: true}
    - {end: Bok}
    - {by: Dru, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, attack: blade, at: Dru, dice: [9], expect: {Dru: {sp: 0}, turn: Ana, round: 1}}
    - {end: Ana, expect: {turn: Bok, round: 2}}
    - {end: Bok, expect: {turn: Ana, round: 2}}
    - {end: Ana, expect: {turn: Bok, round: 3}}

- title: When the middle fighter of a nested interruption falls, play returns to the outer one
  game: skirmish
  rule: [S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], sp: 3}, Bok: {at: [5, 0], traits: {blade: 1}}, Cai: {at: [0, 9]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, delay: true}
    - {by: Cai, move: [1, 9]}
    - {by: Ana, resume: true}
    - {by: Ana, move: [4, 0]}
    - {by: Bok, resume: true}
    - {by: Bok, attack: blade, at: Ana, dice: [1], expect: {Ana: {sp: 0}, turn: Bok}}
    - {end: Bok, expect: {turn: Cai, round: 1}}
    - {by: Cai, move: [2, 9], refused: true}
    - {end: Cai, expect: {turn: Bok, round: 2}}

- title: When the outer fighter of a nested interruption falls, the middle one still finishes
  game: skirmish
  rule: [S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [5, 9], traits: {blade: 1}}, Cai: {at: [0, 9], sp: 3}, Dru: {at: [20, 20]}}
  steps:
    - {by: Ana, delay: true}
    - {by: Bok, delay: true}
    - {by: Cai, move: [4, 9]}
    - {by: Ana, resume: true}
    - {by: Bok, resume: true}
    - {by: Bok, attack: blade, at: Cai, dice: [1], expect: {Cai: {sp: 0}}}
    - {end: Bok, expect: {turn: Ana, round: 1}}
    - {by: Ana, move: [1, 0]}
    - {end: Ana, expect: {turn: Dru, round: 1}}
    - {end: Dru, expect: {turn: Bok, round: 2}}

- title: An interruption that fells the last enemy ends the encounter, with a Delay still waiting
  game: skirmish
  rule: [S7, S14, S21]
  traits: {blade: {}}
  fighters: {Ana: {at: [0, 0], traits: {blade: 1}}, Cai: {at: [0, 9]}, Dru: {at: [4, 0], sp: 6}}
  steps:
    - {by: Ana, delay: true}
    - {by: Cai, delay: true, expect: {turn: Dru, winner: null}}
    - {by: Dru, move: [1, 0]}
    - {by: Ana, resume: true}
    - {by: Ana, attack: blade, at: Dru, dice: [4], expect: {Dru: {sp: 0}, winner: party}}
    - {by: Cai, resume: true, refused: true}

# ---- Three sides

- title: With three sides the fight goes on until only one is standing
  game: skirmish
  rule: [S7, S21]
  traits: {blade: {}}
  fighters:
    Ana: {at: [0, 0], sp: 3}
    Bok: {at: [1, 0], sp: 3, traits: {blade: 1}}
    Cai: {at: [2, 0], side: wolves, traits: {blade: 1}}
  steps:
    - {end: Ana}
    - {by: Bok, attack: blade, at: Ana, dice: [1], expect: {Ana: {sp: 0}, winner: null}}
    - {end: Bok, expect: {turn: Cai}}
    - {by: Cai, attack: blade, at: Bok, dice: [1], expect: {Bok: {sp: 0}, winner: wolves}}

- title: A fighter of a third side blocks the path of both the others
  game: skirmish
  rule: [S8]
  walls: [[0, 1], [1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [4, 0]}, Cai: {at: [2, 0], side: wolves}}
  steps:
    - {by: Ana, move: [3, 0], refused: true}
    - {end: Ana}
    - {by: Bok, move: [1, 0], refused: true}
    - {by: Bok, move: [3, 0], expect: {Bok: {at: [3, 0]}}}

- title: A third side's ambush surprises both the others
  game: skirmish
  rule: [S7]
  surprise: wolves
  fighters: {Ana: {at: [0, 0]}, Bok: {at: [9, 0]}, Cai: {at: [0, 9], side: wolves}, Dru: {at: [9, 9]}}
  expect: {turn: Cai, round: 0}
  steps:
    - {end: Cai, expect: {turn: Ana, round: 1, order: [Ana, Bok, Cai, Dru]}}
