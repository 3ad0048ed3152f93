## Asks physics and the tiles what each cell of a level is.
extends RefCounted


## For each cell: its place, the collision layers that a body there meets, and what it means.
static func cells_of(level: Node2D) -> Array:
	await level.get_tree().physics_frame
	await level.get_tree().physics_frame
	var layer: TileMapLayer = level.get_node("Cells" if level.has_node("Cells") else "Tiles")
	var query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	query.shape = CircleShape2D.new()
	query.shape.radius = 0.4
	var cells: Array = []
	for cell: Vector2i in layer.get_used_cells():
		query.transform.origin = layer.to_global(layer.map_to_local(cell))
		var layers: int = 0
		for hit: Dictionary in level.get_world_2d().direct_space_state.intersect_shape(query):
			layers |= PhysicsServer2D.body_get_collision_layer(hit.rid)
		var data: TileData = layer.get_cell_tile_data(cell)
		var meaning: Array = ["name", "walkable", "needs", "step_damage"].map(data.get_custom_data)
		cells.append([cell.x, cell.y, layers] + meaning)
	return cells
