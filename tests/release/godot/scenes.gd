# godot --script scenes.gd -- SCENE ARGUMENTS. Each scene is one test, most of them on arena.json.
extends SceneTree

var failed := false


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	Engine.max_fps = 30
	create_timer(60).timeout.connect(quit.bind(1))
	await process_frame
	await callv("scene_" + arguments[0], arguments.slice(1))
	print("failed" if failed else "passed")
	quit(int(failed))


func expect(actual: Variant, expected: Variant) -> void:
	if str(actual) != str(expected):
		failed = true
		push_error("%s is not %s" % [actual, expected])


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


func new_client(properties := {}) -> MusterClient:
	var client := MusterClient.new()
	for property: StringName in properties:
		client.set(property, properties[property])
	root.add_child(client)
	return client


func all(client: MusterClient, type: String) -> PackedInt32Array:
	return client.find_units(Rect2(0, 0, 999, 999), client.find_type(type))


func join(properties: Dictionary, token := "", password := "") -> MusterClient:
	var client := new_client(properties)
	client.join(token, password)
	await client.joined
	await until(func(): return all(client, "騎士"))
	return client


func check_definitions(client: MusterClient) -> void:
	var info := client.info
	expect([info.name, info.description, info.width, info.height, info.tick_rate, info.seat,
			info.has_fog, info.has_debug], ["arena", "A drill.", 40, 18, 120, 1, false, true])
	var blue := client.get_my_team()
	expect([blue.name, blue.gold, blue.lives, client.types[blue.builds[0]].name,
			client.is_friend(0, 0), client.is_friend(0, 1)], ["blue", 500, 7, "tower", true, false])
	expect(client.routes[0].points, [Vector2(20.5, 16.5), Vector2(30.5, 16.5)])
	expect([client.players[0].name, client.players[0].connected], ["Zoë", true])
	expect([client.get_cell(Vector2i(34, 0)), client.get_cell(Vector2i(-1, 0)),
			client.get_obstacle(Vector2i(39, 17)), client.get_fog_image()],
			[Muster.CellKind.WALL, Muster.CellKind.VOID, "mushroom", null])
	var knight := client.get_unit(all(client, "騎士")[0])
	expect([knight.position, knight.hp, knight.is_mine, client.get_state_name(knight),
			client.types[knight.type].is_armed, client.get_unit(999)],
			[Vector2(2.5, 2.5), 80, true, "idle", true, null])
	expect([client.find_my_units().size(), client.find_units(Rect2(5, 5, -4, -4))], [3, [knight.id]])


func check_multimesh(client: MusterClient) -> void:
	var flat := MultiMesh.new()
	flat.use_colors = true
	flat.use_custom_data = true
	expect(client.fill_multimesh(flat), 3)
	var type := client.find_type("騎士")
	expect(client.fill_multimesh(flat, type), 1)
	var knight := client.get_unit(all(client, "騎士")[0])
	var placed := Transform2D(knight.facing, Vector2(0.5, 0.5), 0, knight.position)
	expect(flat.get_instance_transform_2d(0).is_equal_approx(placed), true)
	expect(flat.get_instance_color(0).to_html(), client.team_colors[0].to_html())
	expect(flat.get_instance_custom_data(0), Color(1, type, knight.state, knight.flags))
	var solid := MultiMesh.new()
	solid.transform_format = MultiMesh.TRANSFORM_3D
	client.fill_multimesh(solid, type)
	var forward := Vector3(cos(knight.facing), 0, sin(knight.facing))
	expect(solid.get_instance_transform(0).is_equal_approx(Transform3D(
			Basis.looking_at(forward).scaled(Vector3.ONE / 2), Vector3(knight.x, 0, knight.y))), true)


func check_orders(client: MusterClient) -> void:
	var knight := all(client, "騎士")
	var dummy := all(client, "dummy")
	var hero := all(client, "hero")[0]
	client.inspect(knight[0])
	client.follow(knight, hero)
	client.move(knight, Vector2(5, 6), true)
	await until(func(): return client.get_inspection() and client.get_inspection().orders.size() == 2)
	var report := client.get_inspection()
	expect([report.name, report.orders[0].kind, report.orders[1].position],
			["champion", Muster.OrderKind.FOLLOW, Vector2(5, 6)])

	client.set_stance(knight, Muster.Stance.DEFENSIVE)
	client.attack(knight, dummy[0])
	var death: Muster.Event = await client.event_death
	expect([death.unit, death.other, client.get_unit(knight[0]).stance],
			[dummy[0], knight[0], Muster.Stance.DEFENSIVE])
	var tag := client.stop(dummy)
	expect((await client.refused).slice(0, 2), [tag, Muster.Refusal.NO_UNITS])

	client.steer(hero, Vector2.UP)
	await until(func(): return client.get_unit(hero).is_predicted and client.get_unit(hero).y < 12)
	client.steer(hero, Vector2.ZERO)


func check_buildings(client: MusterClient) -> void:
	var tower := client.find_type("tower")
	expect([client.get_site(tower, Vector2(34.5, 0.5)).refusal,
			client.get_site(tower, Vector2(20.5, 14.5)).refusal],
			[Muster.Refusal.BLOCKED, Muster.Refusal.ACCEPTED])
	client.build(tower, Vector2(20.5, 14.5))
	await client.map_changed
	expect(client.get_cell(Vector2i(20, 14)), Muster.CellKind.BUILDING)
	var barracks := all(client, "barracks")
	client.train(barracks, client.find_type("soldier"), 2)
	client.rally(barracks, Vector2(8, 9))
	await until(func(): return client.get_training(barracks[0]) \
			and client.get_training(barracks[0]).has_rally)
	var training := client.get_training(barracks[0])
	expect([training.rally, training.queue.size()], [Vector2(8, 9), 2])


func check_director(client: MusterClient, director: MusterClient) -> void:
	client.send(-3, PackedByteArray([1, 0, 2]))
	var message: Muster.Event = await director.event_message
	expect([message.team, message.seat, message.amount, message.data], [0, 1, -3, [1, 0, 2]])
	var order := Muster.Order.new()
	order.kind = Muster.OrderKind.END
	order.team = "red"
	director.give(order)
	expect((await client.match_ended)[0], [1])


func scene_playing(address: String) -> void:
	var client := await join({address = address, player_name = "Zoë", team_name = "blue"})
	await until(func(): return client.info.phase == Muster.Phase.RUNNING and client.players)
	check_definitions(client)
	await check_orders(client)
	check_multimesh(client)
	await check_buildings(client)
	await check_director(client, await join({address = address, role = Muster.Role.DIRECTOR}))
	client.leave()
	expect([client.stop([1]), client.get_unit(1), client.find_units(), client.is_joined(),
			client.fill_multimesh(MultiMesh.new())], [0, null, [], false, 0])


func scene_fog(address: String, token: String) -> void:
	var client := await join({address = address, auto_ready = false}, token)
	expect([client.info.has_fog, client.info.phase], [true, Muster.Phase.WAITING])
	client.set_ready()
	client.set_view(Rect2(0, 0, 20, 18))
	expect(await client.phase_changed, Muster.Phase.RUNNING)
	await until(func(): return client.get_fog_image().get_pixel(2, 2).r8 == Muster.Fog.IN_SIGHT)
	expect([client.get_fog_image().get_pixel(36, 4).r8, all(client, "dummy")],
			[Muster.Fog.UNEXPLORED, []])


func scene_password(address: String, password: String) -> void:
	var refused := new_client({address = address})
	refused.join()
	expect((await refused.closed)[0], "password")
	expect([refused.info, refused.stop([1]), refused.get_fog_image()], [null, 0, null])
	expect((await join({address = address}, "", password)).is_joined(), true)


func scene_replay(path: String) -> void:
	var client := new_client()
	client.open_replay(path + ".missing")
	expect("missing" in (await client.closed)[1], true)
	client.open_replay(path)
	client.pause_replay()
	client.set_replay_speed(4)
	client.seek_replay(100)
	await until(func(): return client.is_joined() and all(client, "dummy"))
	var replay := client.get_replay()
	expect([replay.is_paused, replay.speed, replay.tick, replay.last_tick], [true, 4.0, 100.0, 240])
	client.pause_replay(false)
	await until(func(): return client.get_replay().is_at_end)


func scene_shore(path: String) -> void:
	var client := new_client({address = "local:" + path})
	client.join()
	client.step_match(60)
	var sea := client.get_move_class(client.types[client.find_type("ship")].moves)
	var seen := client.get_remembered()
	expect([client.get_terrain(Vector2i(0, 0)), client.get_terrain(Vector2i(9, 2)), sea.name,
			sea.speeds[2], seen.size(), seen[0].position],
			["floor", "water", "sea", 2.0, 1, Vector2(1.5, 1.5)])


func scene_village(path: String) -> void:
	var client := new_client({address = "local:" + path})
	client.join()
	client.step_match(1)
	var peons := PackedInt32Array([all(client, "peon")[0]])
	var farm := client.find_type("farm")
	var tree := Vector2(8.5, 0.5)
	expect([client.get_economy(farm).build_time, client.get_lack(farm).refusal,
			client.get_work_order(peons[0], 0, tree)],
			[120, Muster.Refusal.CANNOT_PAY, Muster.OrderKind.GATHER])
	client.gather(peons, 0, tree)
	client.step_match(150)
	client.build(farm, Vector2(4.5, 2.5), peons)
	client.step_match(180)
	expect([client.get_team_details().supplies[0].amount], [4])


func scene_offline(folder: String) -> void:
	var client := new_client({address = "local:res://spells/spells.json"})
	DirAccess.make_dir_absolute("res://spells")
	for file: String in ["spells.json", "spells.map"]:
		DirAccess.copy_absolute(folder.path_join(file), "res://spells/" + file)
	client.join()
	client.step_match(0)
	var mage := all(client, "mage")[0]
	var dummy := all(client, "dummy")[0]
	var frost := client.find_ability("frost")
	expect([client.get_cell(Vector2i(7, 0)), client.can_cast(mage, frost),
			client.can_afford(client.find_type("tower"))], [Muster.CellKind.WALL, true, false])
	var said := []
	client.event_say.connect(func(event): said.append(event.text))
	client.cast([mage], frost, Vector2.ZERO, dummy)
	client.step_match(30)
	expect([client.info.tick, client.get_local().is_paused, said], [30, true, ["Brr, зима"]])

	client.load_match(client.save_match())
	client.step_match(2)
	expect([client.get_details(dummy).speed, client.get_statuses(dummy), client.get_unit_vars(mage),
			client.get_team_vars().score, client.get_cooldowns(mage).frost >= 300],
			[1.0, {"chill": 2}, {"mana": 30}, 7, true])
	client.set_match_speed(8)
	client.pause_match(false)
	await until(func(): return client.can_cast(mage, frost))
	client.play_offline("{\n\"tick_rat\": 1}")
	expect((await client.closed)[0], "bad_scenario")


func scene_missing() -> void:
	var client := new_client()
	client.join()
	print((await client.closed)[1])


# Prints the microseconds that each of 200 frames took to hand over its units.
func scene_speed(address: String) -> void:
	var client := new_client({address = address})
	var multimesh := MultiMesh.new()
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	client.join()
	await until(func(): return client.find_units().size() == 10000)
	client.move(client.find_my_units(), Vector2(280, 100))
	var times: Array[int] = []
	for frame in 200:
		await client.updated
		var start := Time.get_ticks_usec()
		expect(client.fill_multimesh(multimesh), 10000)
		times.append(Time.get_ticks_usec() - start)
	print("times ", times)


func scene_manual() -> void:
	var game: Node2D = load("res://manual.gd").new()
	root.add_child(game)
	await game.client.joined
	await click(Vector2(6, 17) * 16, MOUSE_BUTTON_LEFT)
	await until(func(): return game.client.find_my_units(Rect2(0, 0, 18, 40)))
	await game.client.event_hit
	expect(game.units.multimesh.visible_instance_count > 3, true)


func open_sample() -> Node2D:
	var game: Node2D = load("res://sample/game.tscn").instantiate()
	root.add_child(game)
	return game


func scene_save_scenario(path: String) -> void:
	expect(open_sample().get_node("MusterMap").save_scenario(path), OK)


func click(pixel: Vector2, button: MouseButton, presses := [true, false]) -> void:
	root.warp_mouse(pixel)
	for pressed: bool in presses:
		var event := InputEventMouseButton.new()
		event.position = pixel
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await process_frame


func press(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
	await process_frame


# Plays with the mouse and the keys, from the button of that name until the first raider falls.
func scene_sample(button: String, address: String, picture: String) -> void:
	var game := open_sample()
	var client: MusterClient = game.client
	await process_frame
	game.get_node("%Address").text = address
	await click(game.get_node("%" + button).get_global_rect().get_center(), MOUSE_BUTTON_LEFT)
	await until(func(): return client.find_my_units().size() == 7)

	await click(game.to_global(Vector2(8, 7)), MOUSE_BUTTON_LEFT, [true])
	await click(game.to_global(Vector2(12, 14)), MOUSE_BUTTON_LEFT, [false])
	await click(game.to_global(Vector2(17, 9)), MOUSE_BUTTON_RIGHT)
	await click(game.to_global(Vector2(13.5, 7.5)), MOUSE_BUTTON_LEFT, [])
	await until(func(): return game.get_local_mouse_position().distance_to(Vector2(13.5, 7.5)) < 0.1)
	await press(KEY_B, true)
	await press(KEY_Q, true)
	await press(KEY_D, true)
	await until(func(): return client.get_unit(game.captain).x > 11)
	await press(KEY_D, false)
	await until(func(): return client.find_my_units(Rect2(14, 5, 20, 9)).size() >= 6)
	expect(client.get_cell(Vector2i(13, 7)), Muster.CellKind.BUILDING)
	expect(client.get_unit_vars(game.captain).mana < 100, true)
	await client.event_death
	await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	image.save_png(picture)
	var captain := client.get_unit(game.captain)
	var behind_centre := captain.position - 0.1 * Vector2.from_angle(captain.facing)
	expect(image.get_pixelv(game.to_global(behind_centre)).b > 0.9, true)
