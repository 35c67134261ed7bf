extends PanelContainer
## A row for each save slot.

const COUNT := 3

var story: Plotproof
var _notice := Label.new()


func _ready() -> void:
	for slot in range(1, COUNT + 1):
		var row := HBoxContainer.new()
		var label := Label.new()
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		row.add_child(label)
		for action: Array in [["Save", _save], ["Load", _load]]:
			var button := Button.new()
			button.text = action[0]
			button.pressed.connect(action[1].bind(slot))
			row.add_child(button)
		$Rows.add_child(row)
	_notice.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	$Rows.add_child(_notice)
	_show(true)


func _path(slot: int) -> String:
	return "user://slot_%d.json" % slot


func _save(slot: int) -> void:
	_show(story.save_file(_path(slot)))


func _load(slot: int) -> void:
	_show(story.load_file(_path(slot)))


func _show(has_worked: bool) -> void:
	_notice.text = "" if has_worked else story.error_message()
	for slot in range(1, COUNT + 1):
		var row := $Rows.get_child(slot - 1)
		var is_used := FileAccess.file_exists(_path(slot))
		var stamp := tr("Empty")
		if is_used:
			var zone: int = 60 * Time.get_time_zone_from_system().bias
			stamp = Time.get_datetime_string_from_unix_time(FileAccess.get_modified_time(_path(slot)) + zone, true)
		row.get_child(0).text = "%d.  %s" % [slot, stamp]
		row.get_child(2).disabled = not is_used
