extends SceneTree
## Takes a JSON list of steps through the scene's own controls, and saves in the first slot.


func _initialize() -> void:
	var main: Control = load("res://main.tscn").instantiate()
	root.add_child(main)
	await process_frame
	var story: Plotproof = main.story
	story.start(0)
	for step: Dictionary in JSON.parse_string(OS.get_cmdline_user_args()[0]):
		pass_lines(main)
		for draw: Array in step.draws:
			story.force_draw(draw[0], int(draw[1]))
		if step.verb == "answer":
			main.get_node("%Prompt").text_submitted.emit(step.value if step.value is String else str(int(step.value)))
		else:
			for button: Button in main.get_node("%Choices").get_children():
				if button.get_meta("id") == step.value:
					button.pressed.emit()
	pass_lines(main)
	var slot: Node = main.get_node("%Slots/Rows").get_child(0)
	slot.get_child(1).pressed.emit()
	main.get_node("%Back").pressed.emit()
	print("back: ", story.view().stop, " ", main.get_node("%Line").get_parsed_text())
	slot.get_child(2).pressed.emit()
	print("loaded: ", story.view().stop)
	quit()


func pass_lines(main: Control) -> void:
	while main.story.view().stop == "line":
		main.get_node("%Choices").get_child(0).pressed.emit()
