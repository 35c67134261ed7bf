extends SceneTree
## Calls each method with all manner of arguments, and then tries signals and text.

var odd := [null, true, -1, 1 << 40, 1.5, "", "é\u0001", &"quay.work", "user://../x", [], {}, PackedByteArray([1]), self]


func _initialize() -> void:
	var story := Plotproof.new()
	for has_game: bool in [false, true]:
		for method: Dictionary in ClassDB.class_get_method_list("Plotproof", true):
			for arguments: Array in [[]] + odd.map(func(each: Variant) -> Array: return [each]) + odd.map(func(each: Variant) -> Array: return ["coin", each]):
				if has_game or method.name != "start":
					story.callv(method.name, arguments)
		story.start(0)
	print("typed: ", [story.choose("no.such"), story.error_cause(), story.count("none"), story.save_file("/tmp/x")])

	var heard := []
	story.event.connect(func(event: Dictionary) -> void: heard.append(event.type))
	story.cue.connect(func(id: String, _values: Array) -> void: heard.append(id))
	story.changed.connect(func() -> void: heard.append("changed"))
	story.cue.connect(story.advance.unbind(2), CONNECT_ONE_SHOT)
	story.start(0)
	print("signals: ", " ".join(heard.slice(0, 4)))

	story.load_text(FileAccess.get_file_as_bytes("res://story/story.text"))
	for locale: String in ["de_AT", "pl", "fr"]:
		TranslationServer.set_locale(locale)
		print(locale, ": ", story.text("period.evening"))

	story.cue.connect(func(_id: String, _values: Array) -> void: story.call("free"))
	story.start(0)
	if is_instance_valid(story):
		story.free()
	print("alive")
	quit()
