## Steers a body along the route of each level that is named, and prints a line for each.
## A level NAME is the exported NAME.tscn, with its route in NAME.json.
extends SceneTree

const Player: GDScript = preload("player.gd")
const Doors: GDScript = preload("doors.gd")
const TICK: float = 1.0 / 60
## A body that steers a little early slides along a wall, but one that is late hits its corner.
const LEAD: float = TICK / 2
## How many ticks a body may take to get to a point, beyond the time that the route gives.
const PATIENCE: int = 120
## How near to a point it must get, in pixels.
const NEAR: Vector2 = Vector2(0.5, 1.5)
## From how many pixels away it leans toward what it is to touch.
const REACH: float = 3.0

var _player: Player
var _doors: Doors
## Why the play has ended, or nothing while it goes on.
var _end: String


func _initialize() -> void:
	_play_all()


func _play_all() -> void:
	for name: String in OS.get_cmdline_user_args():
		var data: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(name + ".json"))
		var level: Node = load("res://%s.tscn" % name).instantiate()
		root.add_child(level)
		print("%s: %s" % [name, await _play(level, data)])
		level.free()
	quit()


func _play(level: Node, data: Dictionary) -> String:
	var route: Array = data.route
	_player = Player.new(level)
	_player.position = Vector2(route[0].x + 0.5, route[0].y + 1) * _player.cell_size
	level.add_child(_player)
	_doors = Doors.new(level, data, _player)
	_end = ""
	# A tile layer makes its shapes in its first frames.
	for frame: int in 3:
		await physics_frame
	_player.apply_floor_snap()
	for number: int in range(1, route.size()):
		var step: Dictionary = route[number]
		match step.action:
			"use":
				_doors.use(Vector2i(step.x, step.y))
				await _tick()
			"move":
				for point: Dictionary in step.flight.slice(1):
					await _go_to(_place(point))
			"jump":
				await _fly(step.flight)
		if _end == "exit":
			return "reached the exit"
		if _end:
			var at: Vector2 = _player.position / _player.cell_size
			return "%s at %s, in step %d: %s" % [_end, at, number, JSON.stringify(step)]
	return "ended the route short of the exit"


func _place(point: Dictionary) -> Vector2:
	return Vector2(point.x, point.y) * _player.cell_size


func _tick() -> void:
	await physics_frame
	_player.tick(TICK)
	if not _end:
		_end = _doors.touch()


func _steer(goal: Vector2) -> void:
	_player.stick = ((goal - _player.position) / (_player.speed * TICK)).clampf(-1, 1)


func _is_at(goal: Vector2) -> bool:
	var miss: Vector2 = (goal - _player.position).abs()
	return miss.x <= NEAR.x and miss.y <= NEAR.y and _player.is_at_rest()


## Walks, climbs, swims or falls until the body rests on a point, or a spring throws it.
func _go_to(goal: Vector2) -> void:
	var bounces: int = _player.bounces
	for tick: int in PATIENCE:
		if _end or _is_at(goal) or _player.bounces != bounces:
			return
		# A climber whose feet are exactly level with a ledge would catch on its corner.
		_steer(goal - Vector2(0, Player.SLACK / 2))
		_player.wants_ladder = true
		await _tick()
	_end = "did not get to %s, and is" % (goal / _player.cell_size)


## Walks to where a flight leaves the ground, by eye, and returns that point's index.
func _set_out(flight: Array) -> int:
	var last: int = 0
	while not flight[last].has("input") and last + 1 < flight.size():
		if flight[last + 1].y != flight[0].y:
			break
		last += 1
	var edge: Vector2 = _place(flight[last])
	if last == 0 or not _player.is_at_rest():
		return 0
	if flight[last].get("input") in ["jump", "drop_through"] or not _player.is_on_floor():
		await _go_to(edge)
		return last
	_player.wants_ladder = false
	for tick: int in PATIENCE:
		if absf(edge.x - _player.position.x) <= NEAR.x:
			break
		_steer(edge)
		await _tick()
	return last


## Steers toward where the flight is at each time, and gives its inputs.
func _fly(flight: Array) -> void:
	var end: Vector2 = _place(flight[-1])
	var prizes: Array[Vector2i] = _prizes_on(flight)
	var next: int = await _set_out(flight)
	var time: float = flight[next].time
	var bounces: int = _player.bounces
	while not _end and _player.bounces == bounces:
		while next < flight.size() and _is_due(flight[next], time):
			if flight[next].has("input"):
				time = flight[next].time
				_press(flight, next)
			next += 1
		if next == flight.size():
			break
		time = _time_of_fall(flight, next, time) + TICK
		_player.wants_ladder = next == flight.size() - 1 and _player.has_ladder_at(end)
		var limit: float = _time_of_turn(flight, next)
		if flight[next].has("input") and _prizes_on([flight[next]]):
			limit = minf(limit, flight[next].time)
		_steer(_place_at(flight, minf(time + LEAD, limit)))
		_reach_for(prizes)
		await _tick()
	if _player.bounces == bounces and _player.holds(end):
		await _go_to(end)


## A player ends a dash or a hop by its place, and acts in a fall before they have sunk too low,
## unless there is something to take first.
func _is_due(point: Dictionary, time: float) -> bool:
	var way: Vector2 = _place(point) - _player.position
	var step: Vector2 = _player.velocity * TICK
	if _player.is_dashing():
		return step.x != 0 and way.x / step.x < 0.5
	if point.get("input") == "release" and step.y < 0:
		return way.y >= 0
	var is_in_air: bool = point.get("input") in ["dash", "air_jump"]
	if is_in_air and _prizes_on([point]):
		return way.y < -REACH * 2
	var is_sinking: bool = point.y == floorf(point.y) and step.y > 0 and way.y < 1.5 * step.y
	return is_sinking and is_in_air or point.time <= time + TICK / 2


## Leans toward a pickup or the exit that the flight only grazes.
func _reach_for(prizes: Array[Vector2i]) -> void:
	for prize: Vector2i in prizes:
		var overlap: Vector2 = _player.overlap(_player.position, prize)
		if _doors.is_prize(prize) and overlap.x > -REACH and overlap.y > -REACH:
			_player.stick.x = signf((prize.x + 0.5) * _player.cell_size - _player.position.x)


func _prizes_on(flight: Array) -> Array[Vector2i]:
	var prizes: Array[Vector2i] = []
	for prize: Vector2i in _doors.prizes():
		for point: Dictionary in flight:
			var overlap: Vector2 = _player.overlap(_place(point), prize)
			if minf(overlap.x, overlap.y) > -NEAR.x and prize not in prizes:
				prizes.append(prize)
	return prizes


## When the flight turns back under a ledge that the body has yet to drop past, if it does so now.
func _time_of_turn(flight: Array, next: int) -> float:
	for index: int in range(maxi(next - 3, 1), mini(next + 2, flight.size() - 1)):
		var point: Dictionary = flight[index]
		var turn: float = (point.x - flight[index - 1].x) * (flight[index + 1].x - point.x)
		var drops: bool = flight[index - 1].y <= point.y and point.y < flight[index + 1].y
		var is_above: bool = _player.position.y < _place(point).y + NEAR.y
		if turn < 0 and drops and point.y == floorf(point.y) and is_above:
			return point.time
	return INF


## A player who is well into a fall goes by their height, and not by the clock.
func _time_of_fall(flight: Array, next: int, time: float) -> float:
	var height: float = _player.position.y / _player.cell_size
	var index: int = next - 1
	while index > 0 and not flight[index].has("input") and flight[index].y > height:
		index -= 1
	while _player.velocity.y > _player.speed / 2 and index + 1 < flight.size():
		var from: Dictionary = flight[index]
		var to: Dictionary = flight[index + 1]
		if from.y <= height and height < to.y:
			return lerpf(from.time, to.time, inverse_lerp(from.y, to.y, height))
		if to.has("input") or to.y <= from.y:
			break
		index += 1
	return time


func _place_at(flight: Array, time: float) -> Vector2:
	for index: int in range(1, flight.size()):
		var from: Dictionary = flight[index - 1]
		if flight[index].time >= time:
			var share: float = inverse_lerp(from.time, flight[index].time, time)
			return _place(from).lerp(_place(flight[index]), share)
	return _place(flight[-1])


func _press(flight: Array, index: int) -> void:
	var input: String = flight[index].input
	var is_allowed: bool = true
	match input:
		"jump", "air_jump":
			is_allowed = _player.jump(input == "air_jump")
		"release":
			_player.release()
		"dash":
			is_allowed = _player.dash(signf(flight[index + 1].x - flight[index].x))
		"drop_through":
			is_allowed = _player.drop_through()
	if not is_allowed:
		_end = "could not %s" % input
