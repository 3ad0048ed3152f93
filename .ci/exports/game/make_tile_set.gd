## Saves the game's TileSets, so that the files are as Godot writes them. Their shapes differ.
extends SceneTree

const SIDES: Array[int] = [
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
]
const CORNERS: Array[int] = [
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
]
const CELL: Rect2 = Rect2(-8, -8, 16, 16)


func _init() -> void:
	_save("tiles", SIDES, CELL, 1)
	_save("no_shapes", SIDES, Rect2(), 4)
	_save("thin_shapes", SIDES, Rect2(-8, -8, 16, 3), 1)
	_save("overhanging_shapes", SIDES, Rect2(-8, -8, 16, 26), 2)
	_save("solid_corners", CORNERS, CELL, 1)
	quit()


## Saves a set of Ground and Rock, in which every tile with some rock has the same shape.
func _save(name: String, places: Array[int], shape: Rect2, collision_layer: int) -> void:
	var tile_set: TileSet = TileSet.new()
	tile_set.add_physics_layer()
	tile_set.set_physics_layer_collision_layer(0, collision_layer)
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(
		0, TileSet.TERRAIN_MODE_MATCH_SIDES if places == SIDES else TileSet.TERRAIN_MODE_MATCH_CORNERS
	)
	for terrain: int in 2:
		tile_set.add_terrain(0)
		tile_set.set_terrain_name(0, terrain, ["Ground", "Rock"][terrain])
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = load("res://dungeon.png")
	tile_set.add_source(atlas, 5)
	var corners: Array[Vector2] = [
		shape.position,
		Vector2(shape.end.x, shape.position.y),
		shape.end,
		Vector2(shape.position.x, shape.end.y),
	]
	for column: int in range(int(places == CORNERS), 17):
		atlas.create_tile(Vector2i(column, 0))
		var tile: TileData = atlas.get_tile_data(Vector2i(column, 0), 0)
		tile.terrain_set = 0
		tile.terrain = int(column < 16)
		for place: int in 4:
			tile.set_terrain_peering_bit(places[place], column >> place & 1)
		if column < 16 and shape.has_area():
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, corners)
	ResourceSaver.save(tile_set, "res://%s.tres" % name)
