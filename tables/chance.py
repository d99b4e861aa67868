"""This module is where the dice of real play come from. The tests put a seeded source in its place."""

from random import Random, SystemRandom

source: Random = SystemRandom()
