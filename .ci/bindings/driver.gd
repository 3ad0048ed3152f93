# Checks the add-on's nodes, and runs the cases of cases.py.
extends SceneTree

const Probe: GDScript = preload("probe.gd")
const KINDS: Dictionary = {
	ERR_INVALID_DATA: "invalid", ERR_FILE_CANT_READ: "file", ERR_CANT_CREATE: "unmet"
}

var failures: int = 0


class Scripted:
	extends LevelloomLevel

	func _ready() -> void:
		project = "crypt"


func _initialize() -> void:
	await process_frame
	check_example()
	check_their_art()
	await check_collisions()
	check_ordinary_game_code()
	run_cases()
	write_a_level_of_a_world()
	# The walls of the levels above would be in the body's way.
	for level: Node in root.get_children():
		level.free()
	for world_seed: int in 5:
		await walk_a_world("tower", world_seed)
		await walk_a_world("saga", world_seed)
	await process_frame
	quit(failures)


func expect(holds: bool, what: String) -> void:
	if not holds:
		failures += 1
		printerr("FAILED: ", what)


## What a designer would see of a node and of all below it.
func describe(node: Node) -> Array:
	var facts: Array = [node.name, node.get_class(), node.get("position"), node.get("rotation")]
	for key: StringName in node.get_meta_list():
		facts.append([key, node.get_meta(key)])
	if node is TileMapLayer:
		facts.append([node.tile_map_data, node.tile_set.tile_size, node.tile_set.get_source_count()])
	if node is CollisionShape2D:
		facts.append(node.shape.size)
	if node is Sprite2D:
		facts.append([node.region_rect, node.texture.get_size()])
	if node.get("key"):
		facts.append(node.key.name)
	facts.append(node.get("says"))
	for child: Node in node.get_children():
		facts.append(describe(child))
	return facts


func expect_export(level: Node, project: String) -> void:
	var exported: Node = load("res://%s.tscn" % project).instantiate()
	var children: Array = [level.get_children(), exported.get_children()]
	expect(children[0].map(describe) == children[1].map(describe), project + " equals its export")
	expect(level.texture_filter == exported.texture_filter, project + " has its filter")
	exported.free()


## The bundles lie in another folder than their projects did.
func check_their_art() -> void:
	for project: String in ["own_file", "in_scene"]:
		var level := LevelloomLevel.new()
		level.project = "res://bundles/%s.loom" % project
		level.seed = 3
		root.add_child(level)
		expect_export(level, project)
		var is_theirs: bool = level.get_child(0).tile_set == load("res://tiles.tres")
		expect(is_theirs == (project == "own_file"), "the game's TileSet is the one that is used")
		level.free()


## The shapes of this TileSet would fill most of the level.
func check_collisions() -> void:
	var level := LevelloomLevel.new()
	level.project = "res://bundles/solid_corners.loom"
	level.position = Vector2(5000, 0)
	root.add_child(level)
	var rows: Array = JSON.parse_string(level.get_json()).cells
	var cells: Array = await Probe.cells_of(level)
	var is_right: Callable = func(cell: Array) -> bool: return cell[2] == 1 - rows[cell[1]][cell[0]]
	expect(cells.size() == 80 * 50 and cells.all(is_right), "walls collide, and nothing else does")
	level.free()


func check_example() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	var level: LevelloomLevel = main.get_node("Level")
	var ground: TileMapLayer = level.get_node("Floor")
	root.add_child(main)
	expect_export(level, "dungeon")
	expect(level.get_node("Floor") == ground, "the game's layer is the one that is filled")
	expect(level.get_node("Entities/red_door").opened_by[0].name == "red_key", "a lock has its key")

	var first: PackedByteArray = ground.tile_map_data
	var key := InputEventKey.new()
	key.keycode = KEY_R
	key.pressed = true
	root.push_input(key)
	expect(ground.tile_map_data != first and level.has_node("Entities/start"), "R rerolls")

	var second: String = level.get_json()
	level.seed_text = "-1"
	expect(level.generate() == ERR_INVALID_DATA, "a bad seed is an error")
	expect(level.get_json() == second, "a failure leaves the level")
	level.seed = -1
	expect(level.seed_text == "18446744073709551615", "an int has all 64 bits")
	expect(level.set_parameter("locks.count", "1") == OK and level.generate() == OK, "it is set")
	expect(level.set_variable("wealth", 10) != OK, "an unknown variable is refused")
	expect(not level.has_node("Entities/blue_key") and level.get_floors() == 1, "it has one lock")
	level.propagate_notification(Node.NOTIFICATION_EDITOR_PRE_SAVE)
	expect(ground.tile_map_data.is_empty() and not ground.tile_set, "a save holds no preview")
	level.clear()
	expect(level.get_children() == [ground] and ground.get_used_cells().is_empty(), "it is cleared")


func check_ordinary_game_code() -> void:
	var level := Scripted.new()
	var layers: Array[TileMapLayer] = [TileMapLayer.new(), TileMapLayer.new()]
	for index: int in 2:
		layers[index].name = ["Under", "Tiles"][index]
		level.add_child(layers[index])
	root.add_child(level)
	expect(level.has_node("Entities"), "a script with a _ready of its own gets a level")
	expect(level.get_children().slice(0, 2) == layers, "the game's layers keep their order")
	expect(level.get_warnings()[0].contains("no layer Under"), "an unfilled layer is named")

	var copy: LevelloomLevel = level.duplicate()
	root.add_child(copy)
	expect(copy.get_child_count() == level.get_child_count(), "a duplicate holds one level")
	var nested: Array[Error] = []
	copy.child_entered_tree.connect(func(_node: Node) -> void: nested.append(copy.generate()))
	expect(copy.generate() == OK and nested[0] == ERR_BUSY, "a level is not built inside another")

	var edited := TileSet.new()
	layers[1].tile_set = edited
	level.clear()
	expect(layers[1].tile_set == edited, "what the game has set meanwhile stays")

	var thread := Thread.new()
	thread.start(build_outside_the_tree)
	expect(thread.wait_to_finish() == 70, "a thread builds a level")


func build_outside_the_tree() -> int:
	var level := LevelloomLevel.new()
	level.project = "crypt"
	level.set_size(70, 50)
	level.generate()
	var width: int = JSON.parse_string(level.get_json()).width
	level.free()
	return width


func run_cases() -> void:
	var level := LevelloomLevel.new()
	level.generates_when_ready = false
	root.add_child(level)
	var lines: PackedStringArray = FileAccess.get_file_as_string("cases.txt").split("\n", false)
	for index: int in lines.size():
		var words: PackedStringArray = lines[index].split(" ")
		level.project = "res://" + words[0] if "." in words[0] else words[0]
		level.seed_text = words[1]
		level.depth = int(words[2])
		var status: Error = level.generate()
		var output := FileAccess.open("godot/%d" % index, FileAccess.WRITE)
		if status == OK:
			output.store_string(level.get_json())
		else:
			output.store_string("%s: %s" % [KINDS[status], level.error_message])


func write_a_level_of_a_world() -> void:
	var level := LevelloomLevel.new()
	level.project = "tower"
	level.seed = 5
	level.level_id = JSON.parse_string(level.get_plan_json()).links[0].to
	level.generate()
	FileAccess.open("godot/gallery", FileAccess.WRITE).store_string(level.get_json())
	level.free()


## Steers the example's body along the solver's route, against the levels' own collision.
func walk_a_world(name: String, world_seed: int) -> void:
	var game: Node2D = load("res://world.tscn").instantiate()
	if name != "saga":
		game.get_node("Level").project = name
	game.get_node("Level").seed = world_seed
	root.add_child(game)
	game.set_physics_process(false)
	var case: String = "%s-%d" % [name, world_seed]
	var world: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(case))
	for step: Dictionary in world.route:
		var cell := Vector2i(step.x, step.y)
		if step.action == "portal" and game.level.level_id != step.level:
			game.use()
		if step.action in ["start", "portal"]:
			await physics_frame
			await physics_frame
		for _tick: int in 16:
			if step.action == "move" and game.level.level_id == step.level:
				game.walk((game.middle_of(cell) - game.player.position).limit_length(2.0))
		if step.action != "use" and game.level.level_id == step.level and game.cell != cell:
			expect(false, "the body follows %s to %s" % [case, step])
			break
	expect(game.has_won, "the body gets out of %s" % case)
	print("godot: %s is walked in %d steps" % [case, world.route.size()])
	game.free()
