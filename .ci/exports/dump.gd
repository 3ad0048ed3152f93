## Prints what Godot makes of an exported scene, as one line of JSON.
extends SceneTree


func _init() -> void:
	var scene: PackedScene = load("res://" + OS.get_cmdline_user_args()[0])
	var level: Node = scene.instantiate()
	var tiles: TileMapLayer = level.get_node("Tiles")
	var walls: TileMapLayer = level.get_node("Walls")
	var cells: Array = []
	for cell: Vector2i in tiles.get_used_cells():
		var data: TileData = tiles.get_cell_tile_data(cell)
		var is_solid: bool = data.get_collision_polygons_count(0) > 0
		var needs: String = data.get_custom_data("needs")
		cells.append([cell.x, cell.y, data.get_custom_data("name"), is_solid, needs])
	var entities: Array = []
	for marker: Marker2D in level.get_node("Entities").get_children():
		var cell: Vector2i = tiles.local_to_map(marker.position)
		var entity: Dictionary = {"x": cell.x, "y": cell.y}
		entity["off_centre"] = tiles.map_to_local(cell).distance_to(marker.position)
		for key: String in marker.get_meta_list():
			entity[key] = marker.get_meta(key)
		if marker.has_meta("door"):
			entity["door"] = marker.get_node(entity["door"]).get_index()
		if marker.has_meta("from"):
			entity["from"] = entity["from"].map(func(at: Vector2i) -> Array: return [at.x, at.y])
		for key: String in ["opened_by", "links"]:
			entity[key] = []
			for path: NodePath in marker.get_meta(key):
				entity[key].append(marker.get_node(path).get_index())
		entities.append(entity)
	var drawn_walls: int = 0
	for cell: Vector2i in walls.get_used_cells():
		drawn_walls += int(walls.get_cell_tile_data(cell) != null)
	print(JSON.stringify({"cells": cells, "entities": entities, "walls": drawn_walls}))
	level.free()
	quit()
