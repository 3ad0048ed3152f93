## Prints a line of JSON for each scene: the terrains that its first layer shows, and those that its
## TileSet has.
extends SceneTree

const PLACES: Dictionary = {
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE: [1, 0],
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER: [1, 1],
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE: [0, 1],
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER: [-1, 1],
	TileSet.CELL_NEIGHBOR_LEFT_SIDE: [-1, 0],
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER: [-1, -1],
	TileSet.CELL_NEIGHBOR_TOP_SIDE: [0, -1],
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER: [1, -1],
}


func _init() -> void:
	for scene: String in OS.get_cmdline_user_args():
		var level: Node = load("res://" + scene).instantiate()
		var layer: TileMapLayer = level.get_child(0)
		var cells: Array = []
		for cell: Vector2i in layer.get_used_cells():
			cells.append([cell.x, cell.y, _peering_bits(layer.get_cell_tile_data(cell))])
		var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
		var pieces: Array = []
		for index: int in atlas.get_tiles_count():
			pieces.append(_peering_bits(atlas.get_tile_data(atlas.get_tile_id(index), 0)))
		print(JSON.stringify({"cells": cells, "pieces": pieces}))
		level.free()
	quit()


func _peering_bits(tile: TileData) -> Array:
	var bits: Array = []
	for place: int in PLACES:
		if tile.is_valid_terrain_peering_bit(place):
			bits.append(PLACES[place] + [tile.get_terrain_peering_bit(place)])
	return bits
