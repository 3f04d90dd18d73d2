# Made from muster.h by ./dev generate. Do not edit.
from ._enum import OpenEnum


class Role(OpenEnum):
    PLAYER = 0
    SPECTATOR = 1
    DIRECTOR = 2


class Phase(OpenEnum):
    WAITING = 0
    RUNNING = 1
    PAUSED = 2
    OVER = 3


class Stance(OpenEnum):
    AGGRESSIVE = 0
    DEFENSIVE = 1
    HOLD_GROUND = 2
    HOLD_FIRE = 3


class Cell(OpenEnum):
    FLOOR = 0
    WALL = 1
    VOID = 2
    OBSTACLE = 3
    BUILDING = 4


class OrderKind(OpenEnum):
    MOVE = 0
    ATTACK_MOVE = 1
    PATROL = 2
    ATTACK = 3
    ATTACK_CELL = 4
    FOLLOW = 5
    HOLD = 6
    STOP = 7
    STANCE = 8
    STEER = 9
    BUILD = 10
    SELL = 11
    TRAIN = 12
    RALLY = 13
    CANCEL = 14
    SPAWN = 15
    DAMAGE = 16
    HEAL = 17
    GOLD = 18
    SET_CELL = 19
    END = 20


class EventKind(OpenEnum):
    SPAWN = 0
    SWING = 1
    SHOT = 2
    CANCEL = 3
    MISS = 4
    HIT = 5
    HEAL = 6
    DEATH = 7
    GOAL = 8
    REMOVE = 9
    CELL = 10
    GOLD = 11
    LIVES = 12
    WAVE = 13
    RESULT = 14
    REFUSED = 15
    DEFEAT = 16
    MESSAGE = 255


class RefusalCode(OpenEnum):
    ACCEPTED = 0
    INVALID = 1
    FORBIDDEN = 2
    NO_UNITS = 3
    NO_TARGET = 4
    UNABLE = 5
    QUEUE_FULL = 6
    NO_GOLD = 7
    BLOCKED = 8
    ON_ROUTE = 9
    SEALS_WAY = 10
    UNIT_LIMIT = 11
    MATCH_OVER = 12
    UNSEEN = 13
    JUGGLING = 14
    MALFORMED = 48
    TOO_FAST = 49
    TOO_LARGE = 50
    NOT_STARTED = 51
    NO_SUCH_NAME = 52
    NO_LISTENER = 53
