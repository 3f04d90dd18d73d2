class_name MusterClient
extends MusterSignals
## A seat at a Muster match, on a server or inside this game.
##
## Add it to a scene and call [method join], [method play_offline] or [method open_replay]. It
## updates itself at the start of each frame.
## Positions are in cells, so draw under a node that is scaled to your tile size.
## [codeblock]
## client.join()
## await client.joined
## client.attack_move(client.find_my_units(), Vector2(40, 12))
## [/codeblock]
## Each order returns a tag, which [signal refused] will carry, or 0 if it was not sent.

## The definitions and the whole map are here. It comes again after a rejoin.
signal joined
## The connection was lost, and the seat is being retaken.
signal rejoining
## It has ended for good. [param reason] is a word such as "match_full".
signal closed(reason: String, text: String)
## The frame's state has been read.
signal updated
## [member types], [member routes] and the like are new, as after a live reload.
signal definitions_changed
signal map_changed
signal phase_changed(phase: Muster.Phase)
## [param winners] holds the indices of teams, and is empty in a draw.
signal match_ended(winners: Array[int], ending: String)
signal refused(tag: int, refusal: Muster.Refusal, text: String)
## Every event, before the signal of its own kind, such as [signal MusterSignals.event_hit].
signal event_received(event: Muster.Event)

enum _Grid { CELLS, FOG, TERRAIN }

const _EVERYWHERE := Rect2(-1, -1, 1e6, 1e6)
const _SCENARIO_FILES := ["json", "lua", "map", "tmx", "tmj", "tsx", "tsj", "tx", "tj"]
const _ADVICE := "Copy the whole of addons/muster from the muster-godot.zip that `./dev kits` builds."

## HOST or HOST:PORT. [code]local:[/code] and a demo, or the path of a scenario or a save, runs the
## match inside this game.
@export var address := "127.0.0.1:7777"
## What other players see.
@export var player_name := ""
## By default the emptiest.
@export var team_name := ""
## By default the server's first.
@export var match_name := ""
@export var role := Muster.Role.PLAYER
## If off, a match that waits for its players waits until [method set_ready].
@export var auto_ready := true
## For [method fill_multimesh], by the team's index.
@export var team_colors := PackedColorArray(
	[Color.DODGER_BLUE, Color.TOMATO, Color.GOLD, Color.MEDIUM_ORCHID]
)

var status := Muster.Status.new()
## Null until the definitions have arrived.
var info: Muster.Match
var teams: Array[Muster.Team] = []
var players: Array[Muster.Player] = []
var types: Array[Muster.Type] = []
var routes: Array[Muster.Route] = []
var vars: Array[Muster.Var] = []
## The scenario's statuses. [member status] is the connection's.
var effects: Array[Muster.Effect] = []
var abilities: Array[Muster.Ability] = []

var _native: RefCounted  # null when there is no client
var _event_signals := {}
var _cells := PackedByteArray()
var _terrain := PackedByteArray()
var _announced := {}  # the last value that each signal told of


func _init() -> void:
	status.state = Muster.State.CLOSED
	process_mode = PROCESS_MODE_ALWAYS  # a server drops a client that stops updating
	process_priority = -100
	for kind: String in Muster.EventKind:
		_event_signals[Muster.EventKind[kind]] = StringName("event_" + kind.to_lower())


func _process(_delta: float) -> void:
	if _native and status.state != Muster.State.CLOSED:
		_native.muster_update(_native.muster_now())
		_refresh()


## Connects to [member address]. A failure comes as [signal closed].
func join(token := "", password := "") -> void:
	var options := _options(address)
	options.token = token.strip_edges()
	options.password = password
	if address.begins_with("local:res://"):
		# In an exported game these are in a pack, which only Godot can read.
		var path := address.trim_prefix("local:")
		if FileAccess.file_exists(path):
			var files := read_scenario_folder(path.get_base_dir())
			files[path.get_file()] = FileAccess.get_file_as_bytes(path)
			_connect(_options("local:" + path.get_file()), files)
		else:
			_fail("%s is missing. An export must include it: see its filters." % path)
	elif address.begins_with("local:user://"):
		_connect(_options("local:" + ProjectSettings.globalize_path(address.trim_prefix("local:"))))
	else:
		_connect(options)


## Runs a scenario, given as text, inside this game. [param files] holds the bytes or text of each
## file that it names.
func play_offline(scenario: String, files := {}) -> void:
	_connect(_options("local:scenario.json"), files.merged({"scenario.json": scenario}, true))


## Goes on, inside this game, from what [method save_match] gave.
func load_match(save: PackedByteArray) -> void:
	_connect(_options("local:match.save"), {"match.save": save})


## The scenarios, maps and scripts in and below a folder, by their paths from it.
static func read_scenario_folder(folder: String) -> Dictionary:
	var files := {}
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in _SCENARIO_FILES:
			files[file] = FileAccess.get_file_as_bytes(folder.path_join(file))
	for below in DirAccess.get_directories_at(folder):
		var found := {} if below.begins_with(".") else read_scenario_folder(folder.path_join(below))
		for file: String in found:
			files[below.path_join(file)] = found[file]
	return files


## Plays a recording, as a spectator who sees everything.
func open_replay(path: String) -> void:
	if _begin():
		_opened(_native.muster_replay_open(ProjectSettings.globalize_path(path)))


## Gives up the seat, and forgets the match. Freeing the node does the same.
func leave() -> void:
	_native = null
	status = Muster.Status.new()
	status.state = Muster.State.CLOSED
	info = null
	teams = []
	players = []
	types = []
	routes = []
	vars = []
	effects = []
	abilities = []
	_cells = PackedByteArray()
	_terrain = PackedByteArray()
	_announced = {}


func is_joined() -> bool:
	return status.state == Muster.State.JOINED and info != null and info.is_loaded


func set_ready(is_ready := true) -> void:
	_call("muster_set_ready", [is_ready])


## The cells on screen. Units elsewhere come about once a second. An empty one is the whole map.
func set_view(area: Rect2) -> void:
	_call("muster_set_view", [area.position.x, area.position.y, area.size.x, area.size.y])


## Null for a spectator or a director.
func get_my_team() -> Muster.Team:
	return teams[info.team] if info and info.team < teams.size() else null


func is_friend(team: int, other: int) -> bool:
	return team < teams.size() and other < 32 and teams[team].friends >> other & 1 == 1


## The index of a unit type, or -1.
func find_type(type_name: String) -> int:
	return _find(types, type_name)


#region Units


## The ids of the living units in an area. [param type] is an index, or -1 for any.
func find_units(area := _EVERYWHERE, type := -1) -> PackedInt32Array:
	return _find_units(area.abs(), type, 0)


## The same, of those that this client may give orders.
func find_my_units(area := _EVERYWHERE, type := -1) -> PackedInt32Array:
	return _find_units(area.abs(), type, Muster.UnitFlags.MINE)


## A copy of the unit as it is shown now, or null.
func get_unit(id: int) -> Muster.Unit:
	return _read("muster_unit", [id], Muster.Unit.new())


## Such as "chase".
func get_state_name(unit: Muster.Unit) -> String:
	return _call("muster_state_name", [unit.type, unit.state], "")


## Null if the unit has neither a queue nor a rally point.
func get_training(id: int) -> Muster.Training:
	return _read("muster_training", [id], Muster.Training.new())


## Shows the living units, or those of one type, and returns how many there are.
##
## A mesh that is one wide is placed, turned and scaled to each unit. In 3D the map is the XZ plane
## and forward is -Z. With [member MultiMesh.use_colors] each has its team's colour. With
## [member MultiMesh.use_custom_data] a shader gets its share of health, type, state and flags.
func fill_multimesh(multimesh: MultiMesh, type := -1) -> int:
	if not info:
		multimesh.visible_instance_count = 0
		return 0
	var is_3d := multimesh.transform_format == MultiMesh.TRANSFORM_3D
	var extras := int(is_3d) + int(multimesh.use_colors) + int(multimesh.use_custom_data)
	var buffer: PackedFloat32Array = _native.instances(
		type, is_3d, multimesh.use_colors, multimesh.use_custom_data, team_colors,
		multimesh.instance_count
	)
	# Without bounds of its own, Godot would work them out from every instance.
	var size := Vector3(info.width, 0, info.height) if is_3d else Vector3(info.width, info.height, 0)
	var bounds := AABB(Vector3.ZERO, size).grow(16)
	if multimesh.custom_aabb != bounds:
		multimesh.custom_aabb = bounds
	@warning_ignore("integer_division")
	var capacity := buffer.size() / (8 + 4 * extras)
	if multimesh.instance_count != capacity:
		multimesh.instance_count = capacity
	if capacity > 0:
		multimesh.buffer = buffer
	multimesh.visible_instance_count = _native.instance_count()
	return multimesh.visible_instance_count


#endregion
#region Vars, statuses and abilities


## The index of an ability, or -1.
func find_ability(ability_name: String) -> int:
	return _find(abilities, ability_name)


## A unit's vars, statuses and cooldowns by index, and its stats as they are now. Or null.
func get_details(id: int) -> Muster.Details:
	return _read("muster_details", [id], Muster.Details.new())


## The same for the match, a team and a seat. By default they are this client's.
func get_team_details(team := -1, seat := 0) -> Muster.Details:
	var owner_of := [info.team, info.seat] if team < 0 and info else [team, seat]
	return _read("muster_team_details", owner_of, Muster.Details.new())


## The values of a unit's vars, by name.
func get_unit_vars(id: int) -> Dictionary:
	return _by_name(get_details(id), &"vars", vars)


## The stacks of a unit's statuses, by name.
func get_statuses(id: int) -> Dictionary:
	return _by_name(get_details(id), &"effects", effects)


## The tick at which each of a unit's abilities is ready, by name.
func get_cooldowns(id: int) -> Dictionary:
	return _by_name(get_details(id), &"cooldowns", abilities)


## The values of the vars of the match, a team and a seat, by name. By default, this client's.
func get_team_vars(team := -1, seat := 0) -> Dictionary:
	return _by_name(get_team_details(team, seat), &"vars", vars)


## Whether the unit has the ability, and it is ready, paid for and not disabled.
func can_cast(id: int, ability: int) -> bool:
	return _call("muster_can_cast", [id, ability], 0) != 0


func can_afford(type: int) -> bool:
	return _call("muster_can_afford", [type], 0) != 0


## What a type yields, gathers, builds, provides and uses. Or null.
func get_economy(type: int) -> Muster.Economy:
	return _read("muster_economy", [type], Muster.Economy.new())


## What keeps this player from building or training a type, or null.
func get_lack(type: int) -> Muster.Lack:
	return _read("muster_lack", [type], Muster.Lack.new())


## GATHER or REPAIR if a worker has work at the target, or else at the point; otherwise MOVE.
func get_work_order(worker: int, target := 0, at := Vector2.ZERO) -> Muster.OrderKind:
	return _call("muster_work_order", [worker, target, at.x, at.y], 0)


## At the point or the target, whichever the ability takes.
func cast(ids: PackedInt32Array, ability: int, at := Vector2.ZERO, target := 0, queue := false) -> int:
	return _order(Muster.OrderKind.CAST,
			{units = ids, index = ability, position = at, target = target, queue = queue})


#endregion
#region The map


## Beyond the map it is [constant Muster.VOID].
func get_cell(cell: Vector2i) -> Muster.CellKind:
	return _cell_byte(cell) & 7 as Muster.CellKind


## The name of the obstacle in a cell, or "".
func get_obstacle(cell: Vector2i) -> String:
	if get_cell(cell) != Muster.CellKind.OBSTACLE:
		return ""
	return _call("muster_obstacle_name", [_cell_byte(cell) >> 3], "")


## The name of a cell's terrain, which is "floor" where there is no other.
func get_terrain(cell: Vector2i) -> String:
	var known := not _terrain.is_empty() and Rect2i(0, 0, info.width, info.height).has_point(cell)
	return _call("muster_terrain_name", [_terrain[cell.y * info.width + cell.x] if known else 0], "")


## The class that a type [member Muster.Type.moves] by, or null.
func get_move_class(index: int) -> Muster.MoveClass:
	return _read("muster_move_class", [index], Muster.MoveClass.new())


## The enemy buildings under fog, as they were last seen.
func get_remembered() -> Array[Muster.Remembered]:
	var buildings: Array[Muster.Remembered] = []
	var next := Muster.Remembered.new()
	while _read("muster_remembered", [buildings.size()], next):
		buildings.append(next)
		next = Muster.Remembered.new()
	return buildings


## A byte for each cell, row by row: its kind in the low three bits, and an obstacle's type above.
func get_cells() -> PackedByteArray:
	return _cells


## A pixel for each cell, whose red byte is a [enum Muster.Fog]. Null in a match without fog.
func get_fog_image() -> Image:
	var fog: PackedByteArray = _call("grid", [_Grid.FOG], PackedByteArray())
	if fog.is_empty():
		return null
	return Image.create_from_data(info.width, info.height, false, Image.FORMAT_R8, fog)


## For a preview: the cells that the building would cover, and a refusal unless it can go there.
func get_site(type: int, at: Vector2) -> Muster.Site:
	var site := Muster.Site.new()
	site.refusal = Muster.Refusal.NOT_STARTED
	_call("muster_can_build", [type, at.x, at.y, site])
	return site


#endregion
#region Orders


## Any order. muster.h says which fields each kind uses.
func give(order: Muster.Order) -> int:
	return _call("muster_order", [order], 0)


func move(ids: PackedInt32Array, to: Vector2, queue := false) -> int:
	return _order(Muster.OrderKind.MOVE, {units = ids, position = to, queue = queue})


func attack_move(ids: PackedInt32Array, to: Vector2, queue := false) -> int:
	return _order(Muster.OrderKind.ATTACK_MOVE, {units = ids, position = to, queue = queue})


func patrol(ids: PackedInt32Array, to: Vector2, queue := false) -> int:
	return _order(Muster.OrderKind.PATROL, {units = ids, position = to, queue = queue})


func attack(ids: PackedInt32Array, target: int, queue := false) -> int:
	return _order(Muster.OrderKind.ATTACK, {units = ids, target = target, queue = queue})


func follow(ids: PackedInt32Array, target: int, queue := false) -> int:
	return _order(Muster.OrderKind.FOLLOW, {units = ids, target = target, queue = queue})


func hold(ids: PackedInt32Array, queue := false) -> int:
	return _order(Muster.OrderKind.HOLD, {units = ids, queue = queue})


func stop(ids: PackedInt32Array) -> int:
	return _order(Muster.OrderKind.STOP, {units = ids})


func set_stance(ids: PackedInt32Array, stance: Muster.Stance) -> int:
	return _order(Muster.OrderKind.STANCE, {units = ids, value = stance})


## [param builders] are the workers, for a type that needs them.
func build(type: int, at: Vector2, builders := PackedInt32Array(), queue := false) -> int:
	return _order(Muster.OrderKind.BUILD,
			{units = builders, type = type, position = at, queue = queue})


## From the target, or else from the tree or mine at a point.
func gather(ids: PackedInt32Array, target := 0, at := Vector2.ZERO, queue := false) -> int:
	return _order(Muster.OrderKind.GATHER,
			{units = ids, target = target, position = at, queue = queue})


## Also to work on a site.
func repair(ids: PackedInt32Array, target: int, queue := false) -> int:
	return _order(Muster.OrderKind.REPAIR, {units = ids, target = target, queue = queue})


func sell(ids: PackedInt32Array) -> int:
	return _order(Muster.OrderKind.SELL, {units = ids})


func train(ids: PackedInt32Array, type: int, count := 1) -> int:
	return _order(Muster.OrderKind.TRAIN, {units = ids, type = type, value = count})


func rally(ids: PackedInt32Array, to: Vector2) -> int:
	return _order(Muster.OrderKind.RALLY, {units = ids, position = to})


## Holds a hero's direction and attack button until the next call. The hero is shown where they
## will take it, without waiting for the server.
func steer(id: int, direction: Vector2, attacking := false) -> void:
	_call("muster_steer", [id, direction.x, direction.y, attacking])


## A message of the game's own. A player's goes to the directors and the scenario's hooks. A
## director's goes to a seat, a team or everyone.
func send(topic: int, data := PackedByteArray(), team := Muster.NO_TEAM, seat := 0) -> int:
	return _call("muster_send", [team, seat, topic, data], 0)


#endregion
#region A match inside this game


## Null unless the match runs inside this game.
func get_local() -> Muster.Local:
	return _read("muster_local", [], Muster.Local.new())


## Pausing the scene tree does not pause the match.
func pause_match(paused := true) -> void:
	_call("muster_local_pause", [paused])


## 1 is normal.
func set_match_speed(speed: float) -> void:
	_call("muster_local_set_speed", [speed])


## Pauses the match, and runs so many ticks at once.
func step_match(ticks := 1) -> void:
	if _native and status.state != Muster.State.CLOSED:
		_native.muster_local_step(ticks)
		_refresh()


## Empty unless the match runs inside this game.
func save_match() -> PackedByteArray:
	var save := Muster.Save.new()
	_call("muster_local_save", [save])
	return save.data


#endregion
#region Inspecting and replays


## Asks a server with debugging on for reports on a unit. 0 stops them.
func inspect(id: int) -> void:
	_call("muster_inspect", [id])


## Null until a report has come, and once the unit is gone or hidden.
func get_inspection() -> Muster.Inspection:
	return _read("muster_inspection", [], Muster.Inspection.new())


## Null unless it plays a replay.
func get_replay() -> Muster.Replay:
	return _read("muster_replay", [], Muster.Replay.new())


func pause_replay(paused := true) -> void:
	_call("muster_replay_pause", [paused])


## 1 is as it was played.
func set_replay_speed(speed: float) -> void:
	_call("muster_replay_set_speed", [speed])


func seek_replay(tick: float) -> void:
	_call("muster_replay_seek", [tick])


#endregion


func _options(to: String) -> Muster.Options:
	var options := Muster.Options.new()
	options.address = to
	options.name = player_name
	options.team = team_name
	options.match = match_name
	options.role = role
	options.flags = 0 if auto_ready else Muster.OptionFlags.MANUAL_READY
	return options


func _connect(options: Muster.Options, files := {}) -> void:
	if _begin():
		_opened(_native.muster_connect(options))
	for file: String in files:
		var content: Variant = files[file]
		_call("muster_local_add_file", [file, content.to_utf8_buffer() if content is String else content])


func _begin() -> bool:
	leave()
	if not ClassDB.class_exists("MusterNative"):
		return _fail("Muster's library did not load. It is built for Linux and Windows on x86-64. "
				+ _ADVICE + " Then open the project in the editor again.")
	for method: String in Muster._NATIVE_METHODS:
		if not ClassDB.class_has_method("MusterNative", method):
			return _fail("Muster's library does not match its scripts: it has no %s. %s"
					% [method, _ADVICE])
	_native = ClassDB.instantiate("MusterNative")
	return true


func _opened(has_client: bool) -> void:
	status.state = Muster.State.CONNECTING
	if not has_client:
		_fail("Muster is out of memory.")


# The signal waits for the end of the frame, so that a caller can await it.
func _fail(text: String) -> bool:
	push_error(text)
	leave()
	status.reason_name = "local_failure"
	status.reason_text = text
	closed.emit.call_deferred(status.reason_name, text)
	return false


func _call(method: StringName, arguments: Array, otherwise: Variant = null) -> Variant:
	return _native.callv(method, arguments) if _native else otherwise


func _read(method: StringName, arguments: Array, record: RefCounted) -> Variant:
	return record if _call(method, arguments + [record]) else null


# Refills the records that there are, so that a game may keep one.
func _read_all(method: StringName, records: Array, count: int, record_class: GDScript) -> void:
	records.resize(count)
	for i in count:
		if not records[i]:
			records[i] = record_class.new()
		_native.call(method, i, records[i])


func _find(records: Array, wanted: String) -> int:
	return records.map(func(record: RefCounted) -> String: return record.name).find(wanted)


func _by_name(details: Muster.Details, list: StringName, definitions: Array) -> Dictionary:
	var named := {}
	for item: Muster.Value in details.get(list) if details else []:
		if item.index < definitions.size():
			named[definitions[item.index].name] = item.amount
	return named


func _find_units(area: Rect2, type: int, flags: int) -> PackedInt32Array:
	var arguments := [type, flags, area.position.x, area.position.y, area.end.x, area.end.y]
	return _call("find_units", arguments, PackedInt32Array())


func _cell_byte(cell: Vector2i) -> int:
	if _cells.is_empty() or not Rect2i(0, 0, info.width, info.height).has_point(cell):
		return Muster.CellKind.VOID
	return _cells[cell.y * info.width + cell.x]


func _order(kind: Muster.OrderKind, fields: Dictionary) -> int:
	var order := Muster.Order.new()
	order.kind = kind
	for field: StringName in fields:
		order.set(field, fields[field])
	return give(order)


func _has_changed(what: String, value: Variant) -> bool:
	var old: Variant = _announced.get(what)
	_announced[what] = value
	return old != value


# All is read before any signal goes out, since a handler may read anything, or leave.
func _refresh() -> void:
	var signals: Array[Array] = []
	_native.muster_status(status)
	var latest: Muster.Match = info if info else Muster.Match.new()
	if _native.muster_match(latest):
		info = latest
		_read_match(signals)
	if _has_changed("joined", is_joined()) and is_joined():
		signals.append([&"joined"])
	_read_events(signals)
	if info and _has_changed("over", info.phase == Muster.Phase.OVER) and info.ending:
		signals.append([&"match_ended", _winners(), info.ending])
	if _has_changed("state", status.state):
		if status.state == Muster.State.REJOINING:
			signals.append([&"rejoining"])
		elif status.state == Muster.State.CLOSED:
			signals.append([&"closed", status.reason_name, status.reason_text])
	signals.append([&"updated"])
	var source := _native.get_instance_id()
	for arguments in signals:
		if _native and _native.get_instance_id() == source:
			callv("emit_signal", arguments)


func _read_match(signals: Array[Array]) -> void:
	_read_all("muster_team", teams, info.team_count, Muster.Team)
	_read_all("muster_player", players, info.player_count, Muster.Player)
	if _has_changed("definitions", info.definitions):
		_read_all("muster_type", types, info.type_count, Muster.Type)
		_read_all("muster_route", routes, info.route_count, Muster.Route)
		_read_all("muster_var", vars, info.var_count, Muster.Var)
		_read_all("muster_effect", effects, info.effect_count, Muster.Effect)
		_read_all("muster_ability", abilities, info.ability_count, Muster.Ability)
		signals.append([&"definitions_changed"])
	if _has_changed("map", info.map_revision):
		_cells = _native.grid(_Grid.CELLS)
		_terrain = _native.grid(_Grid.TERRAIN)
		signals.append([&"map_changed"])
	if _has_changed("phase", info.phase):
		signals.append([&"phase_changed", info.phase])


func _read_events(signals: Array[Array]) -> void:
	var event := Muster.Event.new()
	while _native.muster_next_event(event):
		signals.append([&"event_received", event])
		if event.kind in _event_signals:
			signals.append([_event_signals[event.kind], event])
		if event.kind == Muster.EventKind.REFUSED:
			signals.append([&"refused", event.other, event.amount, event.text])
		event = Muster.Event.new()


func _winners() -> Array[int]:
	var winners: Array[int] = []
	for team in teams.size():
		if info.winners >> team & 1:
			winners.append(team)
	return winners
