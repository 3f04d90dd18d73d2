# Made from muster.h by ./dev generate. Do not edit.
import ctypes as c
from enum import IntFlag
from typing import Any

from ._enum import OpenEnum


class Limits(OpenEnum):
    NO_TEAM = 255
    MAX_ORDER_UNITS = 100000
    MAX_MESSAGE = 1024


class Role(OpenEnum):
    PLAYER = 0
    SPECTATOR = 1
    DIRECTOR = 2


class OptionFlags(IntFlag):
    MANUAL_READY = 1
    NO_REJOIN = 2
    RAW = 4


class State(OpenEnum):
    CONNECTING = 0
    JOINED = 1
    REJOINING = 2
    CLOSED = 3


class Phase(OpenEnum):
    WAITING = 0
    RUNNING = 1
    PAUSED = 2
    OVER = 3


class MatchFlags(IntFlag):
    FOG = 1
    DEBUG = 2
    LOADED = 4
    RESTARTABLE = 8


class TypeFlags(IntFlag):
    STEERED = 1
    ARMED = 2
    UNTARGETABLE = 4
    UNCOMMANDABLE = 8
    FLYING = 16


class VarScope(OpenEnum):
    OF_MATCH = 0
    OF_TEAM = 1
    OF_SEAT = 2
    OF_UNIT = 3


class VarIndex(OpenEnum):
    GOLD = 0
    LIVES = 1


class EffectFlags(IntFlag):
    STOPS_MOVING = 1
    STOPS_ATTACKING = 2
    STOPS_CASTING = 4
    HIDES = 8


class AbilityFlags(IntFlag):
    AT_POINT = 1
    AT_UNIT = 2
    AUTO = 4
    ON_ENEMIES = 8
    ON_ALLIES = 16


class Cell(OpenEnum):
    FLOOR = 0
    WALL = 1
    VOID = 2
    OBSTACLE = 3
    BUILDING = 4


class Fog(OpenEnum):
    UNEXPLORED = 0
    EXPLORED = 1
    IN_SIGHT = 2


class UnitFlags(IntFlag):
    DEAD = 1
    MINE = 2
    COARSE = 4
    PREDICTED = 8
    DETAILED = 16
    SITE = 32


class Stance(OpenEnum):
    AGGRESSIVE = 0
    DEFENSIVE = 1
    HOLD_GROUND = 2
    HOLD_FIRE = 3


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
    CAST = 17
    APPLY = 18
    CLEAR = 19
    VAR = 20
    MORPH = 21
    CONVERT = 22
    TELEPORT = 23
    SIGNAL = 24
    SAY = 25
    GATHER = 27
    DELIVER = 28
    FINISH = 29
    MESSAGE = 255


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
    CAST = 22
    ADD = 23
    SET = 24
    APPLY = 25
    CLEAR = 26
    MORPH = 27
    REMOVE = 28
    TELEPORT = 29
    PUSH = 30
    CONVERT = 31
    SIGNAL = 32
    WAVE = 33
    SAY = 34
    GATHER = 36
    REPAIR = 37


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
    NOT_READY = 15
    CANNOT_PAY = 16
    NO_SUPPLY = 17
    NEEDS_TYPE = 18
    NEEDS_STATUS = 19
    RESEARCHED = 20
    NEEDS_BUILDER = 21
    MALFORMED = 48
    TOO_FAST = 49
    TOO_LARGE = 50
    NOT_STARTED = 51
    NO_SUCH_NAME = 52
    NO_LISTENER = 53


class ReplayFlags(IntFlag):
    PAUSED = 1
    AT_END = 2
    CUT = 4


class MusterOptions(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("address", c.c_char_p), ("match", c.c_char_p),
        ("team", c.c_char_p), ("name", c.c_char_p), ("password", c.c_char_p), ("token", c.c_char_p),
        ("role", c.c_uint32), ("connect_timeout_ms", c.c_uint32), ("rejoin_timeout_ms", c.c_uint32),
    ]


class MusterStatus(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("state", c.c_uint32), ("reason_name", c.c_char_p),
        ("reason_text", c.c_char_p), ("bytes_sent", c.c_uint64), ("bytes_received", c.c_uint64),
        ("round_trip_ms", c.c_uint32), ("delay_ms", c.c_uint32),
    ]


class MusterMatch(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("name", c.c_char_p),
        ("shown_tick", c.c_double), ("tick", c.c_uint32), ("tick_rate", c.c_uint32),
        ("phase", c.c_uint32), ("role", c.c_uint32), ("team", c.c_uint32), ("seat", c.c_uint32),
        ("width", c.c_uint32), ("height", c.c_uint32), ("team_count", c.c_uint32),
        ("type_count", c.c_uint32), ("route_count", c.c_uint32), ("player_count", c.c_uint32),
        ("players_needed", c.c_uint32), ("wave", c.c_uint32), ("wave_count", c.c_uint32),
        ("time_limit", c.c_uint32), ("definitions", c.c_uint32), ("map_revision", c.c_uint32),
        ("winners", c.c_uint32), ("result_tick", c.c_uint32), ("ending", c.c_char_p),
        ("description", c.c_char_p), ("snapshots", c.c_uint32), ("snapshot_interval", c.c_uint32),
        ("said", c.c_char_p), ("said_tick", c.c_uint32), ("var_count", c.c_uint32),
        ("effect_count", c.c_uint32), ("ability_count", c.c_uint32), ("next_wave", c.c_uint32),
    ]


class MusterEnding(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("winner", c.c_uint32), ("when", c.c_char_p), ("unit", c.c_char_p),
        ("description", c.c_char_p), ("left", c.POINTER(c.c_int32)), ("left_count", c.c_uint32),
    ]


class MusterTeam(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("seats", c.c_uint32), ("name", c.c_char_p),
        ("builds", c.POINTER(c.c_uint32)), ("build_count", c.c_uint32), ("friends", c.c_uint32),
        ("gold", c.c_int32), ("lives", c.c_int32), ("defeated", c.c_uint32),
        ("reserved", c.c_uint32), ("is_neutral", c.c_uint32),
    ]


class MusterValue(c.Structure):
    _fields_ = [
        ("index", c.c_uint32), ("amount", c.c_int32),
    ]


class MusterType(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("name", c.c_char_p), ("user", c.c_char_p),
        ("trains", c.POINTER(c.c_uint32)), ("train_count", c.c_uint32), ("hp", c.c_int32),
        ("radius", c.c_float), ("speed", c.c_float), ("sight", c.c_float), ("range", c.c_float),
        ("splash", c.c_float), ("cost", c.c_int32), ("refund", c.c_int32),
        ("footprint", c.c_uint32), ("train_time", c.c_uint32), ("state_count", c.c_uint32),
        ("tags", c.c_char_p), ("abilities", c.POINTER(c.c_uint32)),
        ("costs", c.POINTER(MusterValue)), ("refunds", c.POINTER(MusterValue)),
        ("ability_count", c.c_uint32), ("cost_count", c.c_uint32), ("refund_count", c.c_uint32),
        ("fov", c.c_float), ("moves", c.c_uint32), ("damage", c.c_int32), ("cooldown", c.c_uint32),
        ("armor", c.c_float), ("description", c.c_char_p),
    ]


class MusterEconomy(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("build_time", c.c_uint32), ("yields", c.POINTER(MusterValue)),
        ("gathers", c.POINTER(MusterValue)), ("deposits", c.POINTER(c.c_uint32)),
        ("builds", c.POINTER(c.c_uint32)), ("provides", c.POINTER(MusterValue)),
        ("uses", c.POINTER(MusterValue)), ("yield_count", c.c_uint32), ("gather_count", c.c_uint32),
        ("deposit_count", c.c_uint32), ("build_count", c.c_uint32), ("provide_count", c.c_uint32),
        ("use_count", c.c_uint32), ("research", c.c_int32),
    ]


class MusterVar(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("scope", c.c_uint32), ("name", c.c_char_p), ("min", c.c_int32),
        ("max", c.c_int32), ("is_supply", c.c_uint32),
    ]


class MusterEffect(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("name", c.c_char_p), ("user", c.c_char_p),
        ("duration", c.c_uint32), ("max_stacks", c.c_uint32),
    ]


class MusterAbility(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("name", c.c_char_p),
        ("description", c.c_char_p), ("user", c.c_char_p), ("costs", c.POINTER(MusterValue)),
        ("cost_count", c.c_uint32), ("range", c.c_float), ("cast_time", c.c_uint32),
        ("cooldown", c.c_uint32), ("button", c.c_uint32), ("area", c.c_float),
    ]


class MusterRoute(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("is_lane", c.c_uint32), ("name", c.c_char_p),
        ("points", c.POINTER(c.c_float)), ("point_count", c.c_uint32), ("reserved", c.c_uint32),
        ("starts", c.POINTER(c.c_float)), ("start_count", c.c_uint32),
    ]


class MusterPlayer(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("team", c.c_uint32), ("seat", c.c_uint32), ("connected", c.c_uint32),
        ("ready", c.c_uint32), ("name", c.c_char_p),
    ]


class MusterMoveClass(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("is_flying", c.c_uint32), ("name", c.c_char_p),
        ("speeds", c.POINTER(c.c_float)), ("speed_count", c.c_uint32),
    ]


class MusterSite(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("x", c.c_int32), ("y", c.c_int32), ("side", c.c_uint32),
        ("refusal", c.c_uint32),
    ]


class MusterUnit(c.Structure):
    _fields_ = [
        ("id", c.c_uint32), ("x", c.c_float), ("y", c.c_float), ("facing", c.c_float),
        ("hp", c.c_int32), ("as_of", c.c_uint32), ("type", c.c_uint16), ("team", c.c_uint8),
        ("owner", c.c_uint8), ("state", c.c_uint8), ("stance", c.c_uint8), ("flags", c.c_uint16),
        ("max_hp", c.c_int32),
    ]


class MusterDetails(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("speed", c.c_float), ("sight", c.c_float), ("range", c.c_float),
        ("vars", c.POINTER(MusterValue)), ("effects", c.POINTER(MusterValue)),
        ("cooldowns", c.POINTER(MusterValue)), ("var_count", c.c_uint32),
        ("effect_count", c.c_uint32), ("cooldown_count", c.c_uint32), ("progress", c.c_float),
        ("loads", c.POINTER(MusterValue)), ("yields", c.POINTER(MusterValue)),
        ("supplies", c.POINTER(MusterValue)), ("load_count", c.c_uint32),
        ("yield_count", c.c_uint32), ("supply_count", c.c_uint32),
    ]


class MusterLack(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("refusal", c.c_uint32), ("index", c.c_uint32),
    ]


class MusterRemembered(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("id", c.c_uint32), ("type", c.c_uint32), ("team", c.c_uint32),
        ("hp", c.c_int32), ("x", c.c_float), ("y", c.c_float),
    ]


class MusterTraining(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("count", c.c_uint32), ("queue", c.POINTER(c.c_uint32)),
        ("started", c.c_uint32), ("has_rally", c.c_uint32), ("rally_x", c.c_float),
        ("rally_y", c.c_float),
    ]


class MusterEvent(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_uint32), ("tick", c.c_uint32), ("unit", c.c_uint32),
        ("other", c.c_uint32), ("amount", c.c_int32), ("team", c.c_uint32), ("seat", c.c_uint32),
        ("x", c.c_float), ("y", c.c_float), ("data", c.c_void_p), ("data_size", c.c_uint32),
        ("reserved", c.c_uint32), ("index", c.c_uint32),
    ]


class MusterOrder(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_uint32), ("units", c.POINTER(c.c_uint32)),
        ("unit_count", c.c_uint32), ("queue", c.c_uint32), ("x", c.c_float), ("y", c.c_float),
        ("target", c.c_uint32), ("value", c.c_int32), ("type", c.c_uint32), ("seat", c.c_uint32),
        ("width", c.c_float), ("height", c.c_float), ("team", c.c_char_p), ("against", c.c_char_p),
        ("route", c.c_char_p), ("name", c.c_char_p), ("target_name", c.c_char_p),
        ("index", c.c_uint32), ("distance", c.c_float), ("text", c.c_char_p),
    ]


class MusterHero(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("unit", c.c_uint32), ("sequence", c.c_uint32), ("x", c.c_float),
        ("y", c.c_float), ("is_mobile", c.c_uint32),
    ]


class MusterQueuedOrder(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32), ("target", c.c_uint32), ("x", c.c_float), ("y", c.c_float),
    ]


class MusterInspection(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("unit", c.c_uint32), ("tick", c.c_uint32), ("target", c.c_uint32),
        ("name", c.c_char_p), ("state", c.c_char_p), ("transition", c.c_char_p),
        ("orders", c.POINTER(MusterQueuedOrder)), ("route", c.POINTER(c.c_float)),
        ("order_count", c.c_uint32), ("route_count", c.c_uint32), ("since", c.c_uint32),
        ("sight", c.c_float), ("lose_sight", c.c_float), ("range", c.c_float), ("reach", c.c_float),
        ("leash", c.c_float), ("post_x", c.c_float), ("post_y", c.c_float), ("causes", c.c_char_p),
    ]


class MusterLocal(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("is_paused", c.c_uint32), ("speed", c.c_double),
        ("warnings", c.c_char_p),
    ]


class MusterSave(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("data_size", c.c_uint32), ("data", c.c_void_p), ("hash", c.c_uint64),
    ]


class MusterReplay(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("flags", c.c_uint32), ("first_tick", c.c_uint32),
        ("last_tick", c.c_uint32), ("tick", c.c_double), ("speed", c.c_double),
    ]


# The type of the result, and then of each parameter.
FUNCTIONS: dict[str, list[Any]] = {
    "muster_version": [c.c_char_p],
    "muster_connect": [c.c_void_p, c.POINTER(MusterOptions)],
    "muster_close": [None, c.c_void_p],
    "muster_update": [c.c_int32, c.c_void_p, c.c_double],
    "muster_now": [c.c_double],
    "muster_wait": [None, c.c_void_p, c.c_uint32],
    "muster_status": [None, c.c_void_p, c.POINTER(MusterStatus)],
    "muster_match": [c.c_int32, c.c_void_p, c.POINTER(MusterMatch)],
    "muster_ending": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterEnding)],
    "muster_team": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterTeam)],
    "muster_type": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterType)],
    "muster_economy": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterEconomy)],
    "muster_state_name": [c.c_char_p, c.c_void_p, c.c_uint32, c.c_uint32],
    "muster_var": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterVar)],
    "muster_effect": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterEffect)],
    "muster_ability": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterAbility)],
    "muster_route": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterRoute)],
    "muster_player": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterPlayer)],
    "muster_set_ready": [None, c.c_void_p, c.c_int32],
    "muster_restart": [c.c_int32, c.c_void_p],
    "muster_cells": [c.POINTER(c.c_uint8), c.c_void_p],
    "muster_terrain": [c.POINTER(c.c_uint8), c.c_void_p],
    "muster_terrain_name": [c.c_char_p, c.c_void_p, c.c_uint32],
    "muster_move_class": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterMoveClass)],
    "muster_obstacle_name": [c.c_char_p, c.c_void_p, c.c_uint32],
    "muster_fog": [c.POINTER(c.c_uint8), c.c_void_p],
    "muster_can_build": [
        c.c_int32, c.c_void_p, c.c_uint32, c.c_float, c.c_float, c.POINTER(MusterSite),
    ],
    "muster_set_view": [None, c.c_void_p, c.c_float, c.c_float, c.c_float, c.c_float],
    "muster_units": [c.c_uint32, c.c_void_p, c.POINTER(MusterUnit), c.c_uint32, c.c_uint32],
    "muster_unit": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterUnit), c.c_uint32],
    "muster_details": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterDetails)],
    "muster_team_details": [
        c.c_int32, c.c_void_p, c.c_uint32, c.c_uint32, c.POINTER(MusterDetails),
    ],
    "muster_can_cast": [c.c_int32, c.c_void_p, c.c_uint32, c.c_uint32],
    "muster_can_afford": [c.c_int32, c.c_void_p, c.c_uint32],
    "muster_lack": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterLack)],
    "muster_work_order": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32, c.c_float, c.c_float],
    "muster_remembered": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterRemembered)],
    "muster_training": [c.c_int32, c.c_void_p, c.c_uint32, c.POINTER(MusterTraining)],
    "muster_next_event": [c.c_int32, c.c_void_p, c.POINTER(MusterEvent)],
    "muster_event_name": [c.c_char_p, c.c_uint32],
    "muster_order": [c.c_uint32, c.c_void_p, c.POINTER(MusterOrder)],
    "muster_steer": [None, c.c_void_p, c.c_uint32, c.c_float, c.c_float, c.c_int32],
    "muster_input": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_float, c.c_float, c.c_int32],
    "muster_hero": [c.c_int32, c.c_void_p, c.POINTER(MusterHero)],
    "muster_send": [
        c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32, c.c_int32, c.c_void_p, c.c_uint32,
    ],
    "muster_inspect": [None, c.c_void_p, c.c_uint32],
    "muster_inspection": [c.c_int32, c.c_void_p, c.POINTER(MusterInspection)],
    "muster_local_demo": [c.c_char_p, c.c_uint32],
    "muster_local_add_file": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_uint32],
    "muster_local": [c.c_int32, c.c_void_p, c.POINTER(MusterLocal)],
    "muster_local_pause": [None, c.c_void_p, c.c_int32],
    "muster_local_set_speed": [None, c.c_void_p, c.c_double],
    "muster_local_step": [c.c_int32, c.c_void_p, c.c_uint32],
    "muster_local_save": [c.c_int32, c.c_void_p, c.POINTER(MusterSave)],
    "muster_replay_open": [c.c_void_p, c.c_char_p],
    "muster_replay": [c.c_int32, c.c_void_p, c.POINTER(MusterReplay)],
    "muster_replay_pause": [None, c.c_void_p, c.c_int32],
    "muster_replay_set_speed": [None, c.c_void_p, c.c_double],
    "muster_replay_seek": [None, c.c_void_p, c.c_double],
}
