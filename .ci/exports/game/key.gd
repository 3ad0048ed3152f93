extends Area2D

signal taken

@export var says: String = ""


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node2D) -> void:
	if body is CharacterBody2D:
		body.get_meta("keys").append(says)
		taken.emit()
		queue_free()
