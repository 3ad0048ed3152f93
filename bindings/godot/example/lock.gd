@tool
extends Node2D

## Levelloom sets this to the nodes of whatever opens the lock.
@export var opened_by: Array[Node2D] = []


func _draw() -> void:
	draw_rect(Rect2(-7, -7, 14, 14), Color.GOLD)
	for key: Node2D in opened_by:
		draw_dashed_line(Vector2.ZERO, to_local(key.global_position), Color.GOLD, 2.0, 6.0)
