extends StaticBody2D

@export var key: Area2D


func _ready() -> void:
	key.taken.connect(queue_free)
