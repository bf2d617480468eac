// Where the pane is drawn: over the whole target, or as a window in a 3D scene.
uniform bool is_window;
uniform mat4 pane_to_clip; // of a window, from fractions of its size

// `uv` is a fraction of the target, or of the window.
vec4 clip_position(vec2 uv)
{
    return is_window ? pane_to_clip * vec4(uv, 0.0, 1.0) : vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
