## Plays a level with a body that knows only what physics tells it, and prints a line of JSON.
extends SceneTree

const STEPS: Array[Vector2] = [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]
const FAR: float = 500.0

var _body: CharacterBody2D = CharacterBody2D.new()
var _cell_size: float


func _initialize() -> void:
	var level: Node = load("res://" + OS.get_cmdline_user_args()[0]).instantiate()
	root.add_child(level)
	_cell_size = level.get_child(0).tile_set.tile_size.x
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 5
	_body.add_child(shape)
	_body.set_meta("keys", [])
	_body.position = level.find_child("start*").position
	root.add_child(_body)
	_play(level)


func _play(level: Node) -> void:
	var rooms: Dictionary = {}
	for room: Area2D in level.get_node("Rooms").get_children():
		room.body_entered.connect(func(body: Node) -> void: rooms[[room, body]] = body == _body)
	await _settle()
	var exit: Vector2 = level.find_child("exit*").position
	var has_edge: bool = STEPS.all(_is_stopped_going)
	var was_locked: bool = _way_to([exit]).is_empty()
	while has_edge and _body.position != exit:
		var keys: Array = get_nodes_in_group("keys").map(
			func(key: Node2D) -> Vector2: return key.position
		)
		var way: Array = _way_to(keys if keys else [exit])
		if way.is_empty():
			break
		for point: Vector2 in way:
			_body.move_and_collide(point - _body.position)
			await physics_frame
		await _settle()
	var report: Dictionary = {
		"is_at_exit": _body.position == exit,
		"was_locked": was_locked,
		"keys": _body.get_meta("keys"),
		"has_edge": has_edge,
		"rooms": rooms.values().count(true),
	}
	print(JSON.stringify(report))
	quit()


func _settle() -> void:
	for frame: int in 4:
		await physics_frame


func _is_stopped_going(step: Vector2) -> bool:
	return _body.test_move(_body.transform, step * FAR)


## The cells' centres on the shortest way to the nearest goal, or none if there is no way.
func _way_to(goals: Array) -> Array:
	var came_from: Dictionary = {_body.position: null}
	var open: Array = [_body.position]
	for at: Vector2 in open:
		if at in goals:
			var way: Array = [at]
			while came_from[way[0]] != null:
				way.push_front(came_from[way[0]])
			return way
		for step: Vector2 in STEPS:
			var next: Vector2 = at + step * _cell_size
			if next not in came_from and not _body.test_move(Transform2D(0, at), next - at):
				came_from[next] = at
				open.append(next)
	return []
