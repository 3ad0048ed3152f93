## A platformer's usual controller, with the numbers in an exported scene's metadata.
extends CharacterBody2D

const LADDER_TOPS: int = 32
const DASH_SPEEDS: float = 3.0
## Godot keeps a body a little off each wall, so it is made this many pixels smaller.
const SLACK: float = 0.4
## A body that is this many pixels into a one-way shape falls through it.
const DROP: float = 2.0

## What the player holds, from -1 to 1 on each axis. Up and down count on a ladder and in water.
var stick: Vector2 = Vector2.ZERO
var wants_ladder: bool = false
var abilities: Array = []
var is_climbing: bool = false
var is_swimming: bool = false
var bounces: int = 0
var cell_size: float
var speed: float

var _level: Node
var _cells: TileMapLayer
var _size: Vector2
var _air_jumps_used: int = 0
var _has_dashed: bool = false
var _dash_left: float = 0.0
var _is_thrown: bool = false
var _has_jumped: bool = false


func _init(level: Node) -> void:
	_level = level
	_cells = level.get_node("Cells" if level.has_node("Cells") else "Tiles")
	cell_size = _cells.tile_set.tile_size.x
	speed = _pixels("speed")
	abilities = Array(level.get_meta("abilities").split(",", false))
	_size = Vector2(_pixels("body_width"), _pixels("body_height")) - Vector2(SLACK, SLACK)
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = _size
	shape.position.y = -_size.y / 2
	add_child(shape)
	floor_max_angle = deg_to_rad(46)
	floor_snap_length = cell_size / 4


func _pixels(key: String) -> float:
	return _level.get_meta(key) * cell_size


func tile(cell: Vector2i, key: String) -> Variant:
	var data: TileData = _cells.get_cell_tile_data(cell)
	return data.get_custom_data(key) if data else null


func _cell_at(offset: Vector2) -> Vector2i:
	return Vector2i(((position + offset) / cell_size).floor())


## The cells that the body overlaps.
func touched() -> Array[Vector2i]:
	var first: Vector2i = _cell_at(Vector2(-_size.x / 2, -_size.y))
	var last: Vector2i = _cell_at(Vector2(_size.x / 2, -SLACK / 2))
	var cells: Array[Vector2i] = []
	for y: int in range(first.y, last.y + 1):
		for x: int in range(first.x, last.x + 1):
			cells.append(Vector2i(x, y))
	return cells


func _has(key: String, feet: Vector2, heights: Array[float]) -> bool:
	var has_it: Callable = func(up: float) -> bool:
		return tile(_cell_at(feet - position - Vector2(0, up)), key) == true
	return heights.any(has_it)


func has_ladder_at(feet: Vector2) -> bool:
	return _has("climbable", feet, [SLACK / 2, _size.y / 2])


## Whether the body could stay with its feet on a point.
func holds(feet: Vector2) -> bool:
	var has_ground: bool = test_move(Transform2D(0, feet - Vector2(0, 1)), Vector2(0, 3))
	return has_ground or has_ladder_at(feet) or _has("liquid", feet, [SLACK, _size.y])


## By how many pixels on each axis the body would overlap a cell, with its feet on a point.
func overlap(feet: Vector2, cell: Vector2i) -> Vector2:
	var apart: Vector2 = feet - Vector2(0, _size.y / 2) - _cells.map_to_local(cell)
	return (_size + Vector2.ONE * cell_size) / 2 - apart.abs()


func is_dashing() -> bool:
	return _dash_left != 0.0


func is_at_rest() -> bool:
	return is_climbing or is_swimming or is_on_floor() and velocity.y >= 0


func _is_at_wall() -> bool:
	var reach: Vector2 = Vector2(SLACK * 2, 0)
	return test_move(transform, reach) or test_move(transform, -reach)


## Returns whether the rules allow it.
func jump(is_in_air: bool) -> bool:
	if is_in_air:
		_air_jumps_used += 1
	elif is_at_rest() or "wall_jump" in abilities and _is_at_wall():
		_restore()
	else:
		return false
	velocity.y = -_pixels("jump_speed")
	is_climbing = false
	_is_thrown = false
	_has_jumped = true
	_dash_left = 0.0
	return _air_jumps_used <= abilities.count("air_jump")


func release() -> void:
	if is_dashing():
		_dash_left = 0.0
	elif _level.get_meta("short_hops") and not _is_thrown:
		velocity.y = maxf(velocity.y, 0.0)


## Returns whether the rules allow it.
func dash(direction: float) -> bool:
	var is_allowed: bool = "dash" in abilities and not _has_dashed
	_has_dashed = true
	is_climbing = false
	velocity = Vector2.ZERO
	_dash_left = direction * _pixels("dash")
	return is_allowed


## Returns whether the rules allow it.
func drop_through() -> bool:
	position.y += DROP
	return _level.get_meta("drop_through")


func _restore() -> void:
	_air_jumps_used = 0
	_has_dashed = false


func tick(delta: float) -> void:
	var is_wet: bool = touched().any(func(it: Vector2i) -> bool: return tile(it, "liquid") == true)
	_has_jumped = _has_jumped and velocity.y < 0
	is_swimming = is_wet and not _has_jumped
	var is_stepping_down: bool = stick.y > 0 and has_ladder_at(position + Vector2(0, 1))
	is_climbing = wants_ladder and (has_ladder_at(position) or is_stepping_down)
	set_collision_mask_value(LADDER_TOPS, not (is_climbing and stick.y > 0))
	var is_flying: bool = not (is_climbing or is_swimming or is_dashing())
	if is_dashing():
		var step: float = clampf(_dash_left / delta, -DASH_SPEEDS * speed, DASH_SPEEDS * speed)
		velocity = Vector2(step, 0)
		_dash_left = move_toward(_dash_left, 0.0, absf(step) * delta + 0.001)
	elif is_climbing or is_swimming:
		velocity = stick * speed
		_restore()
	else:
		velocity.x = stick.x * speed
	# Half of the gravity on each side of the move makes a jump as high at any tick rate.
	if is_flying:
		_fall(delta / 2)
	move_and_slide()
	if is_flying and not is_on_floor():
		_fall(delta / 2)
	if is_on_wall():
		_dash_left = 0.0
	if is_on_floor():
		_land()


func _fall(delta: float) -> void:
	velocity.y = minf(velocity.y + _pixels("gravity") * delta, _pixels("max_fall"))


func _land() -> void:
	_restore()
	for side: float in [-0.5, 0.0, 0.5]:
		var height: Variant = tile(_cell_at(Vector2(side * _size.x, 1)), "spring")
		if height:
			velocity.y = -sqrt(2 * _pixels("gravity") * height * cell_size)
			_is_thrown = true
			bounces += 1
			return
