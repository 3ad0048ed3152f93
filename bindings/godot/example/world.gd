## Plays a world, of which only the level that the player is in is generated.
extends Node2D

const CELL: float = 16.0
const SPEED: float = 110.0

## The id of each entity that the player has reached, each name that one `gives`, and the name of
## each item.
var done: Dictionary = {}
## The small keys in hand, by their pools.
var small_keys: Dictionary = {}
var cell: Vector2i
var has_won: bool = false
var _entities: Dictionary = {}
## The name of each entity of the level, in order.
var _names: Array = []

@onready var level: LevelloomLevel = $Level
@onready var player: CharacterBody2D = $Player
@onready var status: Label = $Hud/Status


func _ready() -> void:
	begin()


func _unhandled_key_input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_pressed() and event.keycode == KEY_R:
		level.seed = randi()
		begin()



func _physics_process(delta: float) -> void:
	walk(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta)
	if Input.is_action_just_pressed("ui_accept"):
		use()


## Begins the world of the level's seed, with nothing in hand.
func begin() -> void:
	done.clear()
	small_keys.clear()
	has_won = false
	_enter(JSON.parse_string(level.get_plan_json()).start, "start")


func middle_of(at: Vector2i) -> Vector2:
	return (Vector2(at) + Vector2(0.5, 0.5)) * CELL


## Moves the player as far as the walls and the doors allow.
func walk(motion: Vector2) -> void:
	var before: Vector2 = player.position
	player.move_and_collide(Vector2(motion.x, 0))
	player.move_and_collide(Vector2(0, motion.y))
	var next := Vector2i((player.position / CELL).floor())
	var entity: Node2D = _entities.get(next)
	if next != cell and (_lacks_item_for(next) or entity and not _opens(entity)):
		player.position = before
	elif next != cell:
		cell = next
		if entity:
			_reach(entity)


## Goes through the portal that the player stands on.
func use() -> void:
	var values: Dictionary = _values(_entities.get(cell))
	if values.has("to_level"):
		_enter(values.to_level, values.to_entity)


## Generates a level, and puts the player on its entity with a name or an index.
func _enter(id: String, arrival: Variant) -> void:
	level.level_id = id
	if level.generate() != OK:
		status.text = level.error_message
		return
	var all: Node = level.get_node("Entities")
	var data: Dictionary = JSON.parse_string(level.get_json())
	_names = data.entities.map(func(it: Dictionary) -> String: return it.name)
	_entities.clear()
	for entity: Node2D in all.get_children():
		_entities[Vector2i(entity.position / CELL)] = entity
		entity.visible = not (done.has(_id(entity)) and _vanishes(entity))
	player.position = (all.get_node(arrival) if arrival is String else all.get_child(arrival)).position
	cell = Vector2i(player.position / CELL)
	status.text = "%s. Arrows walk, Enter goes through a door, and R makes a new world." % id


## Brambles, a broken bridge and the like are tiles that need an item.
func _lacks_item_for(at: Vector2i) -> bool:
	var item: String = level.get_node("Cells").get_cell_tile_data(at).get_custom_data("needs")
	return item != "" and not done.has(item)


func _opens(door: Node2D) -> bool:
	var kind: String = door.get_meta("kind")
	if kind == "one_way":
		return cell in door.get_meta("from") or door.get_meta("stays_open") and done.has(_id(door))
	if kind == "small_lock" and not done.has(_id(door)):
		return small_keys.get(door.get_meta("pool"), 0) > 0
	var needs: Array = Array(_values(door).get("needs", "").split(",", false))
	for path: NodePath in door.get_meta("opened_by"):
		needs.append(_id(door.get_node(path)))
	return done.has_all(needs)


func _reach(entity: Node2D) -> void:
	var kind: String = entity.get_meta("kind")
	if entity.has_meta("pool") and not done.has(_id(entity)):
		var pool: String = entity.get_meta("pool")
		small_keys[pool] = small_keys.get(pool, 0) + (1 if kind == "small_key" else -1)
	done[_id(entity)] = true
	done[_values(entity).get("gives")] = true
	if kind == "item":
		done[_names[entity.get_index()]] = true
	entity.visible = not _vanishes(entity)
	if kind == "exit":
		has_won = true
		status.text = "You are out."
	elif _values(entity).get("forced"):
		use()


## The cells of a wide door have one id.
func _id(entity: Node2D) -> String:
	var first: Node = entity.get_node(entity.get_meta("door")) if entity.has_meta("door") else entity
	return "%s/%s" % [level.level_id, first.name]


func _values(entity: Node2D) -> Dictionary:
	return entity.get_meta("properties") if entity else {}


func _vanishes(entity: Node2D) -> bool:
	return entity.get_meta("kind") in ["key", "small_key", "item", "lock", "small_lock"]
