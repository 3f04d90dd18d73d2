extends Node2D
## A small game, online or offline. This node is scaled so that one of its units is one cell.

const TREE_TILE := Vector2i(3, 0)

var selection := PackedInt32Array()
var drag_start := Vector2.INF
var captain := 0
var flashes := {}  # the seconds left, by the place of a hit

@onready var client: MusterClient = $MusterClient
@onready var trees: Array[Vector2i] = $Trees.get_used_cells()


func _ready() -> void:
	%Offline.pressed.connect(func() -> void: client.play_offline($MusterMap.get_scenario()))
	%Online.pressed.connect(func() -> void:
		client.address = %Address.text
		client.join())
	client.joined.connect(_on_joined)
	client.updated.connect(_on_updated)
	client.map_changed.connect(_on_map_changed)
	client.closed.connect(func(_reason: String, text: String) -> void: _show_menu(text))
	client.refused.connect(func(_tag: int, _why: int, text: String) -> void: %Notice.text = text)
	client.event_hit.connect(func(hit: Muster.Event) -> void: flashes[hit.position] = 0.2)
	client.match_ended.connect(func(winners: Array[int], _ending: String) -> void:
		_show_menu("Victory" if client.info.team in winners else "Defeat")
		client.leave())


func _show_menu(title: String) -> void:
	%Title.text = title
	%Menu.show()


func _on_joined() -> void:
	%Menu.hide()
	%Notice.text = client.info.description
	$Units.material.set_shader_parameter("tower_type", client.find_type("tower"))
	selection.clear()


func _on_map_changed() -> void:
	for cell in trees:
		var is_standing := client.get_obstacle(cell) == "tree"
		$Trees.set_cell(cell, 0 if is_standing else -1, TREE_TILE)


func _on_updated() -> void:
	client.fill_multimesh($Units.multimesh)
	if not client.is_joined():
		return
	var fog := client.get_fog_image()
	$Fog.texture = ImageTexture.create_from_image(fog) if fog else null
	%Score.text = "Wave %d of %d     Gold %d     Mana %d" % [
		client.info.wave, client.info.wave_count, client.get_my_team().gold,
		client.get_unit_vars(captain).get("mana", 0)]
	for id in client.find_my_units():
		if client.types[client.get_unit(id).type].is_steered:
			captain = id
	client.steer(captain, Vector2(_held(KEY_D) - _held(KEY_A), _held(KEY_S) - _held(KEY_W)),
			_held(KEY_SPACE) > 0)


func _held(key: Key) -> int:
	return int(Input.is_physical_key_pressed(key))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_on_click(make_input_local(event))
	elif event is InputEventKey and event.pressed and not event.echo and client.is_joined():
		if event.physical_keycode == KEY_B:
			client.build(client.find_type("tower"), get_local_mouse_position())
		elif event.physical_keycode == KEY_Q:
			client.cast([captain], client.find_ability("blast"), get_local_mouse_position())


func _on_click(click: InputEventMouseButton) -> void:
	if click.button_index == MOUSE_BUTTON_RIGHT and click.pressed and selection:
		client.attack_move(selection, click.position, click.shift_pressed)
	elif click.button_index == MOUSE_BUTTON_LEFT and click.pressed:
		drag_start = click.position
	elif click.button_index == MOUSE_BUTTON_LEFT and drag_start.is_finite():
		var box := Rect2(drag_start, Vector2.ZERO).expand(click.position)
		selection = client.find_my_units(box.grow(0.5))
		drag_start = Vector2.INF


func _process(delta: float) -> void:
	for place: Vector2 in flashes.keys():
		flashes[place] -= delta
		if flashes[place] <= 0:
			flashes.erase(place)
	queue_redraw()


func _draw() -> void:
	for id in selection:
		var unit := client.get_unit(id)
		if unit and not unit.is_dead:
			draw_arc(unit.position, client.types[unit.type].radius + 0.12, 0, TAU, 24, Color.GREEN, 0.05)
	for place: Vector2 in flashes:
		draw_circle(place, 0.5, Color(1, 1, 1, 3 * flashes[place]))
	if drag_start.is_finite():
		draw_rect(Rect2(drag_start, get_local_mouse_position() - drag_start), Color(0, 1, 0, 0.15))
