extends SceneTree
## Prints the microseconds of a random step of the sample, with its view and text.


func _initialize() -> void:
	const STEPS := 200000
	var story := Plotproof.new()
	story.load_text(FileAccess.get_file_as_bytes("res://story/story.text"))
	story.start(1)
	var start := Time.get_ticks_usec()
	for step in STEPS:
		var view := story.view()
		if view.stop == "line":
			story.advance()
		elif view.stop == "input":
			story.answer(view.input.default)
		elif view.stop == "ended":
			story.start(step)
		else:
			var offer: Dictionary = view.choices.pick_random()
			while not offer.enabled:
				offer = view.choices.pick_random()
			story.choose(offer.id)
	print(float(Time.get_ticks_usec() - start) / STEPS)
	story.free()
	quit()
