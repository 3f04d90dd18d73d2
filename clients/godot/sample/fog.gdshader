// The texture's red byte is a Muster.Fog: 0 unexplored, 1 explored, 2 in sight.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.0, 0.0, 0.0, 0.75 - 0.375 * 255.0 * texture(TEXTURE, UV).r);
}
