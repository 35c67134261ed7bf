extends Control
## Shows whatever the story waits for, and passes the player's decisions on.

const TEXT := "res://story/story.text"
const HEADING := "[color=#f0b861]%s[/color]"

@onready var story: Plotproof = %Story


func _ready() -> void:
	story.load_text(FileAccess.get_file_as_bytes(TEXT))
	story.changed.connect(_show)
	story.cue.connect(%Backdrop.play_cue)
	%Back.pressed.connect(story.roll_back.bind(1))
	%ShowNotes.toggled.connect(_show.unbind(1))
	%ShowSlots.toggled.connect(%Slots.set_visible)
	%Prompt.text_submitted.connect(_answer)
	%Slots.story = story
	for locale: String in story.locales():
		%Language.add_item(TranslationServer.get_locale_name(locale))
		if TranslationServer.compare_locales(locale, TranslationServer.get_locale()) > 0:
			%Language.select(%Language.item_count - 1)
	%Language.item_selected.connect(_set_language)
	story.start(randi())


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		if story.view().stop == "line":
			story.advance()


func _set_language(index: int) -> void:
	TranslationServer.set_locale(story.locales()[index])
	_show()


func _show() -> void:
	var view := story.view()
	%Backdrop.show_view(view)
	%Place.text = _heading(view)
	%Speaker.text = view.speaker.name if view.speaker else ""
	%Line.text = view.line if view.line else ""
	%Prompt.visible = view.stop == "input" and view.input.type != "boolean"
	%Dialogue.visible = view.line != null or %Prompt.visible
	%Back.disabled = story.history() == 0
	%Journal.text = _notes()
	%Notes.visible = %ShowNotes.button_pressed and %Journal.text != ""
	%Notes.size.y = 0
	_show_choices(view)
	if %Prompt.visible:
		%Prompt.grab_focus()


func _heading(view: Dictionary) -> String:
	var parts := PackedStringArray([tr("Day %d") % view.time.day])
	for kind: String in ["weekday", "period"]:
		if view.time[kind]:
			parts.append(story.text("%s.%s" % [kind, view.time[kind]]))
	if view.location:
		parts.insert(0, HEADING % view.location.name)
	return "  ·  ".join(parts)


func _notes() -> String:
	var quests := PackedStringArray()
	for quest: Dictionary in story.journal():
		quests.append("%s\n%s" % [HEADING % quest.name, quest.text])
	var items := PackedStringArray()
	for item: Dictionary in story.inventory():
		items.append("%s × %d" % [item.name, item.count])
	if items:
		quests.append("%s\n%s" % [HEADING % tr("Inventory"), "\n".join(items)])
	return "\n\n".join(quests)


func _show_choices(view: Dictionary) -> void:
	for button in %Choices.get_children():
		%Choices.remove_child(button)
		button.queue_free()
	for offer: Dictionary in view.choices:
		_add_button(offer.label, story.choose.bind(offer.id), offer.enabled).set_meta("id", offer.id)
	if view.stop == "line":
		_add_button(tr("Go on"), story.advance, true).size_flags_horizontal = SIZE_SHRINK_END
	elif view.stop == "ended":
		_add_button(tr("The end. Play again"), story.start.bind(randi()), true)
	elif view.stop == "input" and view.input.type == "boolean":
		_add_button(tr("Yes"), story.answer.bind(true), true)
		_add_button(tr("No"), story.answer.bind(false), true)
	for button: Button in %Choices.get_children():
		if not button.disabled:
			button.grab_focus()
			break


func _add_button(label: String, command: Callable, enabled: bool) -> Button:
	# A Button shows no BBCode.
	var parser := RichTextLabel.new()
	parser.append_text(label)
	var button := Button.new()
	button.text = parser.get_parsed_text()
	parser.free()
	button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	if story.view().choices:
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.disabled = not enabled
	button.pressed.connect(command)
	%Choices.add_child(button)
	return button


func _answer(typed: String) -> void:
	var wanted: Dictionary = story.view().input
	%Prompt.clear()
	%Prompt.placeholder_text = ""
	if wanted.type == "text":
		story.answer(typed.strip_edges() if typed.strip_edges() else wanted.default)
	elif typed.is_valid_int() and int(typed) >= wanted.min and int(typed) <= wanted.max:
		story.answer(int(typed))
	else:
		%Prompt.placeholder_text = tr("A number from %d to %d") % [wanted.min, wanted.max]
