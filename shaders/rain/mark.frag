// Writes a mark's expiry times: when the mist is back and when the trail is dry. Both are earlier
// toward its sides, so a track narrows as it ages.
const float TRAIL_WIDTH = 0.62; // of the drop's

flat in float half_length;
flat in vec2 expiry;
in vec2 local;
out vec4 target;

void main()
{
    float away = length(vec2(max(abs(local.x) - half_length, 0.0), local.y));
    vec2 falloff = vec2(smoothstep(0.7, 1.1, away) + 10.0 * max(away - 1.1, 0.0),
                        away * away / (TRAIL_WIDTH * TRAIL_WIDTH));
    target = vec4(max(expiry - falloff, 0.0), 0.0, 0.0);
}
