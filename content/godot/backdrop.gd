extends Control
## Saltmere's harbour, drawn for the place and the time of day.

const HORIZON := 400.0
## The top of the sky, its foot, the sea, and the sun.
const LIGHT := {
	"morning": [Color("5b8fc4"), Color("f6dcb8"), Color("3f7396"), Color("fff3d0")],
	"afternoon": [Color("3d78bd"), Color("bfe0ee"), Color("27658c"), Color("fffdf0")],
	"evening": [Color("221f4a"), Color("f08a5d"), Color("2a2c55"), Color("ffd28a")],
}
const SUN := {"morning": Vector2(690, 290), "afternoon": Vector2(560, 130), "evening": Vector2(520, 372)}
## Where the player looks, and how closely.
const CAMERA := {
	"quay": Vector3(640, 360, 1.0),
	"office": Vector3(900, 390, 1.7),
	"tavern": Vector3(1040, 400, 1.9),
	"lighthouse": Vector3(380, 340, 1.6),
}
const LAMP := Vector2(395, 196)
const WINDOW := Color("ffd479")

var _period := "morning"
var _is_lit := false
var _camera := Vector3(640, 360, 1.0)
var _aim := _camera
var _seconds := 0.0


func show_view(view: Dictionary) -> void:
	_period = view.time.period
	_aim = CAMERA[view.location.id]
	_is_lit = %Story.journal().any(func(quest: Dictionary) -> bool: return quest.id == "lamp" and quest.outcome == "completed")


func play_cue(id: String, _values: Array) -> void:
	if id == "music.light":
		create_tween().tween_property(self, "modulate", Color.WHITE, 1.5).from(Color(2.0, 1.8, 1.4))


func _process(delta: float) -> void:
	_seconds += delta
	_camera = _camera.lerp(_aim, minf(3.0 * delta, 1.0))
	queue_redraw()


func _draw() -> void:
	var light: Array = LIGHT[_period]
	var land: Color = light[2].darkened(0.6)
	draw_set_transform(size / 2 - Vector2(_camera.x, _camera.y) * _camera.z, 0, Vector2.ONE * _camera.z)
	_fade(Rect2(-200, 0, 1700, HORIZON), light[0], light[1])
	for ring in 12:
		draw_circle(SUN[_period], 34 + 9 * ring, Color(light[3], 1.0 if ring == 0 else 0.035), true, -1, true)
	_draw_clouds(Color(light[1].lightened(0.3), 0.25))
	_fade(Rect2(-200, HORIZON, 1700, 400), light[2].lerp(light[1], 0.35), light[2].darkened(0.4))
	_draw_waves(light[3])
	_draw_headland(land.lerp(light[0], 0.2))
	_draw_town(land)
	_draw_boat(Vector2(600, 492 + 3 * sin(_seconds)), land, light[1].lightened(0.4))


func _fade(area: Rect2, top: Color, foot: Color) -> void:
	var corners := [area.position, Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)]
	draw_polygon(corners, [top, top, foot, foot])


## The points are pairs of numbers, from `origin`.
func _shape(origin: Vector2, points: Array, colour: Color) -> void:
	var corners := PackedVector2Array()
	for index in range(0, points.size(), 2):
		corners.append(origin + Vector2(points[index], points[index + 1]))
	draw_colored_polygon(corners, colour)
	corners.append(corners[0])
	draw_polyline(corners, colour, 0.6, true)


func _draw_clouds(colour: Color) -> void:
	for cloud in 9:
		var start := Vector2(fposmod(cloud * 397 + _seconds * 4, 1700) - 300, 90 + cloud * 61 % 230)
		_shape(start, [0, 0, 50, -9, 130, -13, 210, -6, 260, 0, 120, 5], colour)


func _draw_waves(glint: Color) -> void:
	for wave in 170:
		var depth := pow(wave / 170.0, 1.6)
		var middle := Vector2(fposmod(wave * wave * 37.0, 1500) - 100 + 9 * sin(_seconds + wave), HORIZON + 4 + 320 * depth)
		if wave % 3 == 0:
			middle.x = SUN[_period].x + (20 + 90 * depth) * sin(wave * 7 + _seconds / 2)
		var half := Vector2(8 + 36 * depth, 0)
		draw_line(middle - half, middle + half, Color(glint, 0.45 if wave % 3 == 0 else 0.12), 1.5, true)


func _draw_headland(colour: Color) -> void:
	_shape(Vector2(0, HORIZON), [-200, 14, -200, -96, 60, -104, 210, -78, 330, -84, 436, -70, 452, -30, 490, 14], colour)
	if _is_lit:
		var reach := LAMP + Vector2(900 * sin(_seconds / 2), 0)
		draw_polygon([LAMP, reach + Vector2(1, -60), reach + Vector2(1, 60)], [Color(WINDOW, 0.7), Color(WINDOW, 0), Color(WINDOW, 0)])
	_shape(LAMP, [-13, 12, 13, 12, 21, 134, -21, 134], colour.lightened(0.55))
	_shape(LAMP, [-15, 44, 15, 44, 17, 70, -17, 70], Color("8f3b3b"))
	_shape(LAMP, [-10, -9, 10, -9, 10, 9, -10, 9], WINDOW if _is_lit else colour.lightened(0.2))
	_shape(LAMP, [-19, 9, 19, 9, 19, 14, -19, 14], colour)
	_shape(LAMP, [-15, -9, 0, -25, 15, -9], colour)


func _draw_town(colour: Color) -> void:
	for house in 8:
		var foot := Vector2(770 + 78 * house, 470)
		var height := 74 + house * 47 % 70
		_shape(foot, [0, 0, 0, -height, 38, -height - 34, 76, -height, 76, 0], colour.lightened(0.05 * (house % 3)))
		for pane in 4:
			var is_bright := _period == "evening" and (house + pane) % 3 != 0
			var corner := foot + Vector2(16 + 30 * (pane % 2), 10 - height + 30 * (pane >> 1))
			draw_rect(Rect2(corner, Vector2(13, 17)), WINDOW if is_bright else colour.lightened(0.25))
	draw_rect(Rect2(700, 468, 800, 16), colour)
	for post in 14:
		draw_rect(Rect2(708 + 56 * post, 458, 9, 62), colour)


func _draw_boat(keel: Vector2, hull: Color, sail: Color) -> void:
	_shape(keel, [-2, -28, -2, -150, -66, -32], sail)
	_shape(keel, [5, -30, 5, -128, 54, -32], sail.darkened(0.15))
	_shape(keel, [0, -20, 0, -156, 3, -156, 3, -20], hull)
	_shape(keel, [-74, -24, 70, -26, 48, 0, -56, 0], hull)
