extends Control
## What stands behind the dialogue. Put your pictures and sounds here.

var _hue := 0.58


## Rolling back or loading sends no cues, so take what must last from the view.
func show_view(view: Dictionary) -> void:
	if view.location:
		_hue = view.location.id.hash() % 360 / 360.0
	queue_redraw()


func play_cue(id: String, values: Array) -> void:
	print_verbose("cue ", id, values)


func _draw() -> void:
	var top := Color.from_hsv(_hue, 0.6, 0.25)
	var bottom := Color.from_hsv(_hue, 0.35, 0.6)
	draw_polygon([Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)], [top, top, bottom, bottom])
