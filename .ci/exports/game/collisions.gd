## Prints a line of JSON for each scene, with what probe.gd finds in it.
extends SceneTree

const Probe: GDScript = preload("probe.gd")


func _initialize() -> void:
	await process_frame
	for scene: String in OS.get_cmdline_user_args():
		var level: Node2D = load("res://" + scene).instantiate()
		root.add_child(level)
		print(JSON.stringify(await Probe.cells_of(level)))
		level.free()
	quit()
