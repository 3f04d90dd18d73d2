@tool
class_name MusterMap
extends Node
## Makes a Muster map from tile layers, and a scenario from that map and a file of rules.
##
## A tile is floor, or a wall if it has a collision polygon. To say otherwise, give the [TileSet] a
## custom data layer of type String called [code]muster[/code], and write in it [code]floor[/code],
## [code]wall[/code], [code]void[/code] or the name of one of the scenario's obstacles or terrains.
## A cell with no tile is void.

const _LETTERS := {"floor": ".", "wall": "#", "void": "_", "obstacle": "o"}
const _SPARE_LETTERS := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz3456789"

## From the bottom up. A tile without collision or data leaves the cell as a lower layer has it.
@export var layers: Array[TileMapLayer] = []
## A scenario with no [code]map[/code].
@export_file("*.json") var rules_file := ""
## If set, the whole scenario is written there whenever the scene is saved, for a server to host.
@export var scenario_file := ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_POST_SAVE and scenario_file:
		save_scenario(scenario_file)


## The cells of the layers that the map covers. Its top left is Muster's (0, 0).
func get_used_rect() -> Rect2i:
	var used := Rect2i()
	for layer in layers:
		if layer and layer.get_used_rect().has_area():
			used = used.merge(layer.get_used_rect()) if used.has_area() else layer.get_used_rect()
	return used


## The value for a scenario's [code]map[/code]: its rows and its legend.
func get_map() -> Dictionary:
	var letters := _LETTERS.duplicate()
	var legend := {}
	var rows: Array[String] = []
	var used := get_used_rect()
	for y in range(used.position.y, used.end.y):
		var row := PackedStringArray()
		for x in range(used.position.x, used.end.x):
			var kind := _kind_at(Vector2i(x, y))
			if kind not in letters:
				if legend.size() == _SPARE_LETTERS.length():
					push_error("The map has more than %d kinds of cell." % legend.size())
					return {}
				letters[kind] = _SPARE_LETTERS[legend.size()]
				legend[letters[kind]] = kind
			row.append(letters[kind])
		rows.append("".join(row))
	return {"rows": rows, "legend": legend}


## The text of [member rules_file] with the map put in, or "" after an error. The map takes no line
## of its own, so Muster's messages give the lines of that file.
func get_scenario() -> String:
	var rules := FileAccess.get_file_as_string(rules_file)
	var opening := RegEx.create_from_string(r"(?s)^(?:\s|//[^\n]*\n|/\*.*?\*/)*+\{").search(rules)
	if not opening or "\uFFFD" in rules:
		push_error("The rules file \"%s\" must be a JSON object in UTF-8." % rules_file)
		return ""
	return rules.insert(opening.get_end(), "\"map\": %s, " % JSON.stringify(get_map()))


func save_scenario(path: String) -> Error:
	var scenario := get_scenario()
	if scenario.is_empty():
		return ERR_INVALID_DATA
	if ProjectSettings.globalize_path(path) == ProjectSettings.globalize_path(
			ResourceUID.get_id_path(ResourceUID.text_to_id(rules_file))
			if rules_file.begins_with("uid://") else rules_file):
		push_error("The scenario would overwrite its own rules file, %s." % path)
		return ERR_ALREADY_EXISTS
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		push_error("Cannot write %s: %s." % [path, error_string(FileAccess.get_open_error())])
		return FileAccess.get_open_error()
	file.store_string(scenario)
	return file.get_error()


func _kind_at(cell: Vector2i) -> String:
	var kind := "void"
	for layer in layers:
		var tile := layer.get_cell_tile_data(cell) if layer else null
		if tile:
			kind = _kind_of(layer.tile_set, tile, "floor" if kind == "void" else kind)
	return kind


func _kind_of(tile_set: TileSet, tile: TileData, otherwise: String) -> String:
	if tile_set.get_custom_data_layer_by_name("muster") >= 0 and tile.get_custom_data("muster"):
		var kind := str(tile.get_custom_data("muster")).strip_edges()
		return kind.to_lower() if kind.to_lower() in _LETTERS else kind
	for physics_layer in tile_set.get_physics_layers_count():
		if tile.get_collision_polygons_count(physics_layer) > 0:
			return "wall"
	return otherwise
