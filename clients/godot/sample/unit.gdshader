// A disc, or for a tower a square, with a mark where it faces and a rim that shows its health.
shader_type canvas_item;

uniform float tower_type = -1.0;

varying flat float health;
varying flat float type;

void vertex() {
	health = INSTANCE_CUSTOM.x;
	type = INSTANCE_CUSTOM.y;
}

void fragment() {
	vec2 at = UV * 2.0 - 1.0;
	float radius = type == tower_type ? max(abs(at.x), abs(at.y)) : length(at);
	if (radius > 0.72) {
		COLOR.rgb = abs(atan(at.y, at.x)) / PI <= health ? vec3(0.95) : vec3(0.1);
	} else if (distance(at, vec2(0.42, 0.0)) < 0.2) {
		COLOR.rgb *= 0.3;
	}
	COLOR.a = 1.0 - smoothstep(0.9, 1.0, radius);
}
