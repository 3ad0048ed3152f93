extends Node2D

@onready var level: LevelloomLevel = $Level
@onready var ground: TileMapLayer = $Level/Floor
@onready var camera: Camera2D = $Camera
@onready var status: Label = $Hud/Status


func _ready() -> void:
	show_level()


func _unhandled_key_input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_pressed() and event.keycode == KEY_R:
		level.seed = randi() << 32 | randi()
		level.generate()
		show_level()


func show_level() -> void:
	if level.error_message:
		status.text = level.error_message
		return
	var data: Dictionary = JSON.parse_string(level.get_json())
	var size: Vector2 = Vector2(data.width, data.height) * Vector2(ground.tile_set.tile_size)
	var fit: Vector2 = get_viewport_rect().size / size * 0.88
	camera.position = size / 2
	camera.zoom = Vector2.ONE * minf(fit.x, fit.y)
	status.text = "Seed %s. Press R for another level." % level.seed_text
