"""The weights that the specialists judge by. These are `regular`'s; a bot with another temper brings its own."""

from msgspec import Struct


class Temper(Struct, frozen=True):
    # Moving
    dread: float = 1.0  # of the fire that a move would draw
    inertia: float = 0.03  # what a change of place must gain
    tiring: float = 0.06  # the share of a party's worth that double time costs it
    bunching: float = 0.12  # the share of its worth that a stack may risk before its squads go one by one
    parting: float = 0.8  # of the advancing fire at the end of a move
    rallying: float = 1.0  # of a leader's going back to broken men, against staying with the rest
    flight: float = 0.08  # what it costs broken men to stop within two hexes of the enemy
    # Firing
    suppression: float = 1.4  # of prep fire against moving, since it also spares those who move after it
    finishing: float = 1.0  # of harm to men who are already broken
    patience: float = 1.0  # of the shot that first fire would give up
    unmasking: float = 0.1  # the worth of showing what a concealed stack is
    shyness: float = 0.6  # of the danger that a firer brings on itself by giving up its concealment
    # Setting up to attack
    wariness: float = 0.5  # of the fire on a starting place
    eagerness: float = 0.04  # the worth of starting a movement factor nearer
    # Setting up to defend
    watch: float = 0.8  # the worth of a field of fire, against that of standing in the way
    outposts: float = 0.35  # the share of the rifle squads that screens the objective from outside
    walls: float = 0.15  # of each step of cover
    spacing: float = 0.5  # of friends nearby, who would cover the same ground
    sharing: float = 0.4  # what a place is still worth to a second unit
    upstairs: float = 1.0  # what a place above or below the ground floor is worth
