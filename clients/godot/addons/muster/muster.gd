# Made from muster.h by ./dev generate. Do not edit.
class_name Muster
## The enumerations and records of [MusterClient].
##
## Distances are cells, x to the right and y down. Times are ticks unless said.

const NO_TEAM = 255
const MAX_ORDER_UNITS = 100000
const MAX_MESSAGE = 1024
const _NATIVE_METHODS = [
	"muster_version", "muster_connect", "muster_update", "muster_now", "muster_wait",
	"muster_status", "muster_match", "muster_ending", "muster_team", "muster_type",
	"muster_economy", "muster_state_name", "muster_var", "muster_effect", "muster_ability",
	"muster_route", "muster_player", "muster_set_ready", "muster_restart", "muster_terrain_name",
	"muster_move_class", "muster_obstacle_name", "muster_can_build", "muster_set_view",
	"muster_details", "muster_team_details", "muster_can_cast", "muster_can_afford", "muster_lack",
	"muster_work_order", "muster_remembered", "muster_training", "muster_next_event",
	"muster_event_name", "muster_order", "muster_steer", "muster_input", "muster_hero",
	"muster_send", "muster_inspect", "muster_inspection", "muster_local_demo",
	"muster_local_add_file", "muster_local", "muster_local_pause", "muster_local_set_speed",
	"muster_local_step", "muster_local_save", "muster_replay_open", "muster_replay",
	"muster_replay_pause", "muster_replay_set_speed", "muster_replay_seek",
]

enum Role {
	PLAYER = 0,
	SPECTATOR = 1,
	DIRECTOR = 2,
}

enum OptionFlags {
	MANUAL_READY = 1, ## not ready until muster_set_ready says so
	NO_REJOIN = 2,
	RAW = 4, ## for bots: values as last received, and one tick for each muster_update
}

enum State {
	CONNECTING = 0,
	JOINED = 1, ## and the definitions are here; the map and the units follow
	REJOINING = 2, ## the last known world can still be read
	CLOSED = 3,
}

enum Phase {
	WAITING = 0,
	RUNNING = 1,
	PAUSED = 2,
	OVER = 3,
}

enum MatchFlags {
	FOG = 1, ## this client sees only what its team does
	DEBUG = 2, ## muster_inspect works
	LOADED = 4, ## the whole map is here
	RESTARTABLE = 8, ## muster_restart works
}

enum TypeFlags {
	STEERED = 1, ## a hero
	ARMED = 2,
	UNTARGETABLE = 4,
	UNCOMMANDABLE = 8,
	FLYING = 16,
}

enum VarScope {
	OF_MATCH = 0,
	OF_TEAM = 1,
	OF_SEAT = 2,
	OF_UNIT = 3,
}

enum VarIndex {
	GOLD = 0,
	LIVES = 1,
}

enum EffectFlags {
	STOPS_MOVING = 1,
	STOPS_ATTACKING = 2,
	STOPS_CASTING = 4,
	HIDES = 8,
}

enum AbilityFlags {
	AT_POINT = 1,
	AT_UNIT = 2,
	AUTO = 4,
	ON_ENEMIES = 8, ## its unit must be one
	ON_ALLIES = 16,
}

enum CellKind {
	FLOOR = 0,
	WALL = 1,
	VOID = 2,
	OBSTACLE = 3,
	BUILDING = 4,
}

enum Fog {
	UNEXPLORED = 0,
	EXPLORED = 1,
	IN_SIGHT = 2,
}

enum UnitFlags {
	DEAD = 1,
	MINE = 2, ## this client may give it orders
	COARSE = 4,
	PREDICTED = 8,
	DETAILED = 16, ## muster_details has something to say of it
	SITE = 32, ## it is under construction
}

enum Stance {
	AGGRESSIVE = 0,
	DEFENSIVE = 1,
	HOLD_GROUND = 2,
	HOLD_FIRE = 3,
}

enum EventKind {
	SPAWN = 0,
	SWING = 1, ## unit attacks other; amount: ticks of wind-up
	SHOT = 2, ## unit fires at other; amount: ticks in flight
	CANCEL = 3, ## unit's swing was cut short
	MISS = 4,
	HIT = 5, ## other hit unit for amount, after armour and with any overkill
	HEAL = 6, ## unit gained amount from other
	DEATH = 7, ## unit was killed by other
	GOAL = 8,
	REMOVE = 9,
	CELL = 10, ## the cell at x, y became amount, with the terrain `index`
	GOLD = 11, ## team now has amount
	LIVES = 12, ## team now has amount
	WAVE = 13, ## wave number amount began
	RESULT = 14, ## see muster_match
	REFUSED = 15, ## other: the tag of the order; amount: MusterRefusal; data: why, as text
	DEFEAT = 16, ## team is out
	CAST = 17, ## unit's ability `index` landed, on other if it takes a unit
	APPLY = 18, ## unit, or else team, now has amount stacks of status `index`
	CLEAR = 19,
	VAR = 20, ## for directors: var `index` of unit, or of team and seat, is now amount
	MORPH = 21, ## unit became type `index`
	CONVERT = 22,
	TELEPORT = 23,
	SIGNAL = 24, ## for directors
	SAY = 25, ## data: text for the player
	GATHER = 27, ## unit took amount of var `index` from other, or from an obstacle
	DELIVER = 28, ## unit brought amount of var `index` to other
	FINISH = 29, ## unit, a site, is complete; or it has done the research `index`
	MESSAGE = 255, ## from team and seat, or a director; amount: its topic; data
}

enum OrderKind {
	MOVE = 0, ## units, x, y
	ATTACK_MOVE = 1, ## units, x, y
	PATROL = 2, ## units, x, y
	ATTACK = 3, ## units, target
	ATTACK_CELL = 4, ## units, x, y
	FOLLOW = 5, ## units, target
	HOLD = 6, ## units
	STOP = 7, ## units
	STANCE = 8, ## units, value: MusterStance
	STEER = 9, ## units, x, y: a direction, value: attack; players use muster_steer
	BUILD = 10, ## type, x, y, units: any builders; from a director, team and seat too
	SELL = 11, ## units
	TRAIN = 12, ## units, type, value: how many
	RALLY = 13, ## units, x, y
	CANCEL = 14, ## units: each gives up the last in its training queue, or is a site to drop
	SPAWN = 15, ## team, seat, type, x, y, width, height, value: count, name, route, against
	DAMAGE = 16, ## units, value
	HEAL = 17, ## units, value
	GOLD = 18, ## team, value: the change
	SET_CELL = 19, ## x, y, width, height, value: the cell
	END = 20, ## team: the winner, or none for a draw
	CAST = 22, ## for players too: units, index, and x, y or target
	ADD = 23, ## index, value; units, or team and seat
	SET = 24,
	APPLY = 25, ## index, value: stacks; units or team
	CLEAR = 26,
	MORPH = 27, ## units, type
	REMOVE = 28, ## units
	TELEPORT = 29, ## units, x, y
	PUSH = 30, ## units, x, y: from where, distance
	CONVERT = 31, ## units, team
	SIGNAL = 32, ## units, text: its name, x, y
	WAVE = 33,
	SAY = 34, ## text; team and seat, or neither
	GATHER = 36, ## units, and target or x, y
	REPAIR = 37, ## likewise; also to work on a site
}

enum Refusal {
	ACCEPTED = 0,
	INVALID = 1,
	FORBIDDEN = 2,
	NO_UNITS = 3,
	NO_TARGET = 4,
	UNABLE = 5,
	QUEUE_FULL = 6,
	NO_GOLD = 7,
	BLOCKED = 8,
	ON_ROUTE = 9,
	SEALS_WAY = 10,
	UNIT_LIMIT = 11,
	MATCH_OVER = 12,
	UNSEEN = 13,
	JUGGLING = 14,
	NOT_READY = 15, ## the ability's cooldown has not ended
	CANNOT_PAY = 16, ## of a var other than gold
	NO_SUPPLY = 17,
	NEEDS_TYPE = 18, ## a finished unit of some type is required
	NEEDS_STATUS = 19,
	RESEARCHED = 20, ## or it is in a queue
	NEEDS_BUILDER = 21,
	MALFORMED = 48,
	TOO_FAST = 49,
	TOO_LARGE = 50,
	NOT_STARTED = 51,
	NO_SUCH_NAME = 52,
	NO_LISTENER = 53,
}

enum ReplayFlags {
	PAUSED = 1,
	AT_END = 2,
	CUT = 4, ## the file is cut short or damaged after last_tick
}


## MusterOptions of muster.h.
class Options:
	var flags: int ## Bits of [enum OptionFlags].
	var address: String ## HOST[lb]:PORT]; by default 127.0.0.1:7777
	var match: String
	var team: String
	var name: String
	var password: String
	var token: String
	var role: Role
	var connect_timeout_ms: int
	var rejoin_timeout_ms: int


## MusterStatus of muster.h.
class Status:
	var state: State
	var reason_name: String ## when rejoining or closed, a word such as "match_full"; else ""
	var reason_text: String ## the same for a person
	var bytes_sent: int
	var bytes_received: int
	var round_trip_ms: int
	var delay_ms: int ## how far the shown time is behind the newest snapshot


## MusterMatch of muster.h.
class Match:
	var flags: int ## Bits of [enum MatchFlags].
	var name: String
	var shown_tick: float ## the moment that muster_units shows
	var tick: int ## the newest received
	var tick_rate: int
	var phase: Phase
	var role: Role
	var team: int
	var seat: int
	var width: int
	var height: int
	var team_count: int
	var type_count: int
	var route_count: int
	var player_count: int
	var players_needed: int ## more, before it starts
	var wave: int
	var wave_count: int
	var time_limit: int ## the tick at which it ends, or zero
	var definitions: int ## changes whenever teams, types and routes must be read again
	var map_revision: int ## changes whenever a cell does
	var winners: int ## when it is over, one bit for each team; none in a draw
	var result_tick: int
	var ending: String ## when it is over, a word such as "time_limit"; else ""
	var description: String ## the scenario's, for players; "" if none
	var snapshots: int ## how many have begun to arrive on this connection
	var snapshot_interval: int
	var said: String ## the latest text that the scenario showed to this client, or ""
	var said_tick: int
	var var_count: int
	var effect_count: int
	var ability_count: int
	var next_wave: int ## the tick at which it begins; zero while that is not known
	var has_fog: bool:
		get:
			return flags & MatchFlags.FOG != 0
	var has_debug: bool:
		get:
			return flags & MatchFlags.DEBUG != 0
	var is_loaded: bool:
		get:
			return flags & MatchFlags.LOADED != 0
	var is_restartable: bool:
		get:
			return flags & MatchFlags.RESTARTABLE != 0


## MusterEnding of muster.h.
class Ending:
	var winner: int ## the team that it names, or MUSTER_NO_TEAM
	var when: String ## a word such as "unit_dies"
	var unit: String ## the name of the units that it waits for, or ""
	var description: String ## for players; "" if none
	var left: PackedInt32Array ## those units, for each team; negative if it was never seen to have any


## MusterTeam of muster.h.
class Team:
	var seats: int
	var name: String
	var builds: PackedInt32Array ## the types that it may build
	var friends: int ## one bit for itself and each ally
	var gold: int
	var lives: int
	var defeated: bool
	var is_neutral: bool ## it is nobody's enemy


## MusterValue of muster.h.
class Value:
	var index: int ## of the var, status or ability
	var amount: int


## MusterType of muster.h.
class Type:
	var flags: int ## Bits of [enum TypeFlags].
	var name: String
	var user: String ## the game's own JSON; "" if none
	var trains: PackedInt32Array ## the types that it can train
	var hp: int
	var radius: float
	var speed: float
	var sight: float
	var range: float
	var splash: float
	var cost: int
	var refund: int
	var footprint: int ## side of the square of cells that a building covers; else zero
	var train_time: int
	var state_count: int
	var tags: String ## with a space between them
	var abilities: PackedInt32Array
	var costs: Array[Value]
	var refunds: Array[Value]
	var fov: float ## degrees round its facing within which it notices enemies
	var moves: int ## its class of movement: see muster_move_class
	var damage: int ## of its first weapon
	var cooldown: int
	var armor: float
	var description: String ## for players; "" if none
	var is_steered: bool:
		get:
			return flags & TypeFlags.STEERED != 0
	var is_armed: bool:
		get:
			return flags & TypeFlags.ARMED != 0
	var is_untargetable: bool:
		get:
			return flags & TypeFlags.UNTARGETABLE != 0
	var is_uncommandable: bool:
		get:
			return flags & TypeFlags.UNCOMMANDABLE != 0
	var is_flying: bool:
		get:
			return flags & TypeFlags.FLYING != 0

	func _resize_costs(length: int) -> Array:
		costs.clear()
		for i in length:
			costs.append(Value.new())
		return costs

	func _resize_refunds(length: int) -> Array:
		refunds.clear()
		for i in length:
			refunds.append(Value.new())
		return refunds


## MusterEconomy of muster.h.
class Economy:
	var build_time: int ## for one worker; zero if it needs none
	var yields: Array[Value] ## when it is new
	var gathers: Array[Value] ## with the size of a load
	var deposits: PackedInt32Array ## the vars that can be delivered to it
	var builds: PackedInt32Array ## the types that it can construct
	var provides: Array[Value]
	var uses: Array[Value]
	var research: int ## the status that training it gives the team; negative for a unit

	func _resize_yields(length: int) -> Array:
		yields.clear()
		for i in length:
			yields.append(Value.new())
		return yields

	func _resize_gathers(length: int) -> Array:
		gathers.clear()
		for i in length:
			gathers.append(Value.new())
		return gathers

	func _resize_provides(length: int) -> Array:
		provides.clear()
		for i in length:
			provides.append(Value.new())
		return provides

	func _resize_uses(length: int) -> Array:
		uses.clear()
		for i in length:
			uses.append(Value.new())
		return uses


## MusterVar of muster.h.
class Var:
	var scope: VarScope
	var name: String
	var min: int
	var max: int
	var is_supply: bool ## its value is what types provide less what they use


## MusterEffect of muster.h.
class Effect:
	var flags: int ## Bits of [enum EffectFlags].
	var name: String
	var user: String ## the game's own JSON; "" if none
	var duration: int ## zero if it is permanent
	var max_stacks: int
	var stops_moving: bool:
		get:
			return flags & EffectFlags.STOPS_MOVING != 0
	var stops_attacking: bool:
		get:
			return flags & EffectFlags.STOPS_ATTACKING != 0
	var stops_casting: bool:
		get:
			return flags & EffectFlags.STOPS_CASTING != 0
	var hides: bool:
		get:
			return flags & EffectFlags.HIDES != 0


## MusterAbility of muster.h.
class Ability:
	var flags: int ## Bits of [enum AbilityFlags].
	var name: String
	var description: String
	var user: String
	var costs: Array[Value]
	var range: float ## negative if it has no limit
	var cast_time: int
	var cooldown: int
	var button: int ## the hero's button that it is meant for, from 1; zero for none
	var area: float ## the `within` of its first step that has one, for drawing; else zero
	var is_at_point: bool:
		get:
			return flags & AbilityFlags.AT_POINT != 0
	var is_at_unit: bool:
		get:
			return flags & AbilityFlags.AT_UNIT != 0
	var is_auto: bool:
		get:
			return flags & AbilityFlags.AUTO != 0
	var is_on_enemies: bool:
		get:
			return flags & AbilityFlags.ON_ENEMIES != 0
	var is_on_allies: bool:
		get:
			return flags & AbilityFlags.ON_ALLIES != 0

	func _resize_costs(length: int) -> Array:
		costs.clear()
		for i in length:
			costs.append(Value.new())
		return costs


## MusterRoute of muster.h.
class Route:
	var is_lane: bool ## creeps follow it, and nothing may be built on it
	var name: String
	var points: PackedVector2Array ## x, y, x, y...
	var starts: PackedVector2Array ## x, y... of spawners whose creeps find their own way to its one point


## MusterPlayer of muster.h.
class Player:
	var team: int
	var seat: int
	var connected: bool
	var ready: bool
	var name: String


## MusterMoveClass of muster.h.
class MoveClass:
	var is_flying: bool ## over every cell
	var name: String
	var speeds: PackedFloat32Array ## a factor for each terrain; zero if it cannot enter


## MusterSite of muster.h.
class Site:
	var x: int
	var y: int
	var side: int
	var refusal: Refusal
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y


## MusterUnit of muster.h.
class Unit:
	var id: int ## never zero, and never reused within a match
	var x: float
	var y: float
	var facing: float ## radians from +x toward +y
	var hp: int
	var as_of: int ## the tick of the newest values received for it
	var type: int
	var team: int
	var owner: int ## a seat, or zero for the whole team
	var state: int ## see muster_state_name
	var stance: Stance
	var flags: int ## Bits of [enum UnitFlags].
	var max_hp: int
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y
	var is_dead: bool:
		get:
			return flags & UnitFlags.DEAD != 0
	var is_mine: bool:
		get:
			return flags & UnitFlags.MINE != 0
	var is_coarse: bool:
		get:
			return flags & UnitFlags.COARSE != 0
	var is_predicted: bool:
		get:
			return flags & UnitFlags.PREDICTED != 0
	var is_detailed: bool:
		get:
			return flags & UnitFlags.DETAILED != 0
	var is_site: bool:
		get:
			return flags & UnitFlags.SITE != 0


## MusterDetails of muster.h.
class Details:
	var speed: float
	var sight: float
	var range: float
	var vars: Array[Value]
	var effects: Array[Value] ## its statuses, with their stacks
	var cooldowns: Array[Value] ## each of its abilities, with the tick at which it is ready
	var progress: float ## of a site, from 0; 1 for any other unit
	var loads: Array[Value] ## what a worker carries
	var yields: Array[Value] ## what a source has left
	var supplies: Array[Value] ## for a team: how much of each supply is provided

	func _resize_vars(length: int) -> Array:
		vars.clear()
		for i in length:
			vars.append(Value.new())
		return vars

	func _resize_effects(length: int) -> Array:
		effects.clear()
		for i in length:
			effects.append(Value.new())
		return effects

	func _resize_cooldowns(length: int) -> Array:
		cooldowns.clear()
		for i in length:
			cooldowns.append(Value.new())
		return cooldowns

	func _resize_loads(length: int) -> Array:
		loads.clear()
		for i in length:
			loads.append(Value.new())
		return loads

	func _resize_yields(length: int) -> Array:
		yields.clear()
		for i in length:
			yields.append(Value.new())
		return yields

	func _resize_supplies(length: int) -> Array:
		supplies.clear()
		for i in length:
			supplies.append(Value.new())
		return supplies


## MusterLack of muster.h.
class Lack:
	var refusal: Refusal
	var index: int ## of the var, type or status that is


## MusterRemembered of muster.h.
class Remembered:
	var id: int
	var type: int
	var team: int
	var hp: int
	var x: float
	var y: float
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y


## MusterTraining of muster.h.
class Training:
	var queue: PackedInt32Array ## types; the first is being trained
	var started: int ## the tick at which the first began
	var has_rally: bool
	var rally_x: float
	var rally_y: float
	var rally: Vector2:
		get:
			return Vector2(rally_x, rally_y)
		set(point):
			rally_x = point.x
			rally_y = point.y


## MusterEvent of muster.h.
class Event:
	var kind: EventKind
	var tick: int
	var unit: int
	var other: int
	var amount: int
	var team: int
	var seat: int
	var x: float
	var y: float
	var data: PackedByteArray ## followed by a NUL; valid until the next muster_next_event too
	var index: int ## the ability, status, var or type that it is about
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y
	var text: String: ## [member data] as text.
		get:
			return data.get_string_from_utf8()


## MusterOrder of muster.h.
class Order:
	var kind: OrderKind
	var units: PackedInt32Array
	var queue: bool ## after the units' other orders instead of in their place
	var x: float
	var y: float
	var target: int
	var value: int
	var type: int
	var seat: int
	var width: float
	var height: float
	var team: String
	var against: String
	var route: String
	var name: String ## every unit of this name instead of `units`
	var target_name: String ## instead of `target`
	var index: int ## the ability, var or status
	var distance: float
	var text: String ## what to say; else, instead of `index`, a name: also a signal's or a damage kind's
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y


## MusterHero of muster.h.
class Hero:
	var unit: int
	var sequence: int ## of the last input that the server used
	var x: float
	var y: float
	var is_mobile: bool
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y


## MusterQueuedOrder of muster.h.
class QueuedOrder:
	var kind: OrderKind
	var target: int
	var x: float
	var y: float
	var position: Vector2:
		get:
			return Vector2(x, y)
		set(point):
			x = point.x
			y = point.y


## MusterInspection of muster.h.
class Inspection:
	var unit: int
	var tick: int
	var target: int
	var name: String ## the scenario's for it, or ""
	var state: String
	var transition: String ## what took it there, as a sentence
	var orders: Array[QueuedOrder]
	var route: PackedVector2Array ## x, y, x, y...
	var since: int ## the tick of the transition
	var sight: float
	var lose_sight: float
	var range: float
	var reach: float
	var leash: float ## zero unless its stance is defensive
	var post_x: float
	var post_y: float
	var causes: String ## what rules last did to it, a line each, oldest first

	func _resize_orders(length: int) -> Array:
		orders.clear()
		for i in length:
			orders.append(QueuedOrder.new())
		return orders
	var post: Vector2:
		get:
			return Vector2(post_x, post_y)
		set(point):
			post_x = point.x
			post_y = point.y


## MusterLocal of muster.h.
class Local:
	var is_paused: bool
	var speed: float
	var warnings: String ## from loading and from rules, a line each; "" if none


## MusterSave of muster.h.
class Save:
	var data: PackedByteArray ## valid until the next save, or muster_close
	var hash: int ## of the whole state, as `muster sim` prints it
	var text: String: ## [member data] as text.
		get:
			return data.get_string_from_utf8()


## MusterReplay of muster.h.
class Replay:
	var flags: int ## Bits of [enum ReplayFlags].
	var first_tick: int
	var last_tick: int
	var tick: float ## where it is, or where a seek will take it
	var speed: float
	var is_paused: bool:
		get:
			return flags & ReplayFlags.PAUSED != 0
	var is_at_end: bool:
		get:
			return flags & ReplayFlags.AT_END != 0
	var is_cut: bool:
		get:
			return flags & ReplayFlags.CUT != 0
