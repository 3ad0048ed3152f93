extends StaticBody2D

@export var key: Node2D
@export var weight := 1
