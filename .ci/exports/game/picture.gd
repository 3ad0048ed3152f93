## Draws an exported scene into a PNG. It takes the scene, the PNG, its width and its height.
extends SceneTree


func _init() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var viewport := SubViewport.new()
	viewport.size = Vector2i(int(arguments[2]), int(arguments[3]))
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var scene: PackedScene = load("res://" + arguments[0])
	viewport.add_child(scene.instantiate())
	root.add_child(viewport)
	for _frame: int in 2:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png(arguments[1])
	quit()
