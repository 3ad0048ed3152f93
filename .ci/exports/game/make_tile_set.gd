## Saves the game's TileSet, so that the file is as Godot writes one. Only its rock collides.
extends SceneTree

const SIDES: Array[int] = [
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
]
const SQUARE: Array[Vector2] = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]


func _init() -> void:
	var tile_set: TileSet = TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_SIDES)
	for terrain: int in 2:
		tile_set.add_terrain(0)
		tile_set.set_terrain_name(0, terrain, ["Ground", "Rock"][terrain])
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = load("res://dungeon.png")
	tile_set.add_source(atlas, 5)
	for column: int in 17:
		atlas.create_tile(Vector2i(column, 0))
		var tile: TileData = atlas.get_tile_data(Vector2i(column, 0), 0)
		tile.terrain_set = 0
		tile.terrain = int(column < 16)
		for side: int in 4:
			tile.set_terrain_peering_bit(SIDES[side], column >> side & 1)
		if column < 16:
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, SQUARE)
	ResourceSaver.save(tile_set, "res://tiles.tres")
	quit()
