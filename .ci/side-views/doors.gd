## The part of a game that an exported scene leaves to it: doors, pickups, death and the exit.
extends RefCounted

const Player: GDScript = preload("player.gd")

var _level: Node
var _data: Dictionary
var _player: Player
var _entities: Dictionary = {}
## The entities that have been touched, the items held, the open doors and the channels that are on.
var _facts: Dictionary = {}
## The wall on each cell that is shut.
var _walls: Dictionary = {}


func _init(level: Node, data: Dictionary, player: Player) -> void:
	_level = level
	_data = data
	_player = player
	for entity: Dictionary in data.entities:
		_entities[Vector2i(entity.x, entity.y)] = entity
	_update_walls()


func _lacks_item_for(cell: Vector2i) -> bool:
	var item: Variant = _player.tile(cell, "needs")
	return item and ["item", item] not in _facts


func _is_shut(cell: Vector2i) -> bool:
	var entity: Dictionary = _entities.get(cell, {})
	match entity.get("kind"):
		"small_lock", "secret_door":
			return ["door", entity.get("door", entity.id)] not in _facts
		"switch_block":
			return (["channel", entity.channel] in _facts) != entity.open_when
	var is_locked: bool = not _facts.has_all(entity.get("opened_by", []))
	return is_locked or _lacks_item_for(cell) and not _player.tile(cell, "deadly")


func _update_walls() -> void:
	for index: int in int(_data.width * _data.height):
		var cell: Vector2i = Vector2i(index % int(_data.width), floori(index / _data.width))
		if _is_shut(cell) and cell not in _walls:
			_walls[cell] = _wall_on(cell)
		elif cell in _walls and not _is_shut(cell):
			_walls[cell].free()
			_walls.erase(cell)


func _wall_on(cell: Vector2i) -> StaticBody2D:
	var wall: StaticBody2D = StaticBody2D.new()
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2.ONE * _player.cell_size
	wall.position = (Vector2(cell) + Vector2(0.5, 0.5)) * _player.cell_size
	wall.add_child(shape)
	_level.add_child(wall)
	return wall


## Whether a cell has the exit, or a pickup that is not taken yet.
func is_prize(cell: Vector2i) -> bool:
	var entity: Dictionary = _entities[cell]
	return entity.kind in ["exit", "item", "key", "small_key"] and entity.id not in _facts


func prizes() -> Array:
	return _entities.keys().filter(is_prize)


func use(cell: Vector2i) -> void:
	var entity: Dictionary = _entities[cell]
	if entity.kind != "switch":
		_facts[["door", entity.get("door", entity.id)]] = true
	elif not _facts.erase(["channel", entity.channel]):
		_facts[["channel", entity.channel]] = true
	_update_walls()


## Takes what the player touches. Returns "exit", a cause of death, or nothing.
func touch() -> String:
	for cell: Vector2i in _player.touched():
		var is_safe: bool = _player.tile(cell, "needs") and not _lacks_item_for(cell)
		if cell.y >= _data.height or _player.tile(cell, "deadly") and not is_safe:
			return "died"
		if _player.tile(cell, "liquid") and "swim" not in _player.abilities:
			return "drowned"
		var entity: Dictionary = _entities.get(cell, {})
		if entity.get("kind") == "exit":
			return "exit"
		if entity and entity.id not in _facts:
			_take(entity)
	return ""


func _take(entity: Dictionary) -> void:
	_facts[entity.id] = true
	if entity.kind == "item" and ["item", entity.name] not in _facts:
		_facts[["item", entity.name]] = true
		_player.abilities.append_array(entity.get("grants", []))
	if entity.kind == "item" or entity.has("links"):
		_update_walls()
