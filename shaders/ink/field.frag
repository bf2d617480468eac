// Reads the velocity or the pressure. Writes a picture of it, its divergence or its curl.
#include "common/flow.glsl"
#include "ink/frame.glsl"

const int VELOCITY = 1, PRESSURE = 2, DIVERGENCE = 3;
// What shows at about two thirds of full brightness, with a gain of 1.
const float TYPICAL_SPEED = 0.6, TYPICAL_PRESSURE = 0.15, TYPICAL_DIVERGENCE = 0.05,
            TYPICAL_CURL = 20.0;
const vec3 POSITIVE = vec3(1.0, 0.3, 0.04), NEGATIVE = vec3(0.04, 0.36, 1.0);

uniform sampler2D source;
uniform float field_gain;

vec4 false_color(vec3 color, float value)
{
    float coverage = (1.0 - exp(-abs(value) * field_gain)) * within_domain();
    return vec4(color, 1.0) * coverage + backdrop() * (1.0 - coverage);
}

vec4 diverging_color(float value)
{
    return false_color(value > 0.0 ? POSITIVE : NEGATIVE, value);
}

void main()
{
    vec2 uv = domain_uv();
    if (SHOW == VELOCITY) {
        vec2 flow = flow_at(source, uv);
        vec2 direction = flow / max(length(flow), 1e-20);
        vec3 hue = 0.5 + 0.5 * (direction * mat3x2(1.0, 0.0, -0.5, 0.866, -0.5, -0.866));
        write_pixel(false_color(hue * hue, length(flow) / TYPICAL_SPEED));
    } else if (SHOW == PRESSURE) {
        write_pixel(diverging_color(bilinear_uv(source, uv).x / TYPICAL_PRESSURE));
    } else if (SHOW == DIVERGENCE) {
        // From the cell's own faces: hardware filtering errs by more than the divergence.
        vec2 cells = flow_cells(source);
        ivec2 cell = ivec2(clamp(uv * cells, vec2(0.0), cells - 1.0));
        vec2 high = vec2(texelFetch(source, cell + ivec2(1, 0), 0).x,
                         texelFetch(source, cell + ivec2(0, 1), 0).y);
        write_pixel(diverging_color(dot(high - texelFetch(source, cell, 0).xy, cells / size) /
                                    TYPICAL_DIVERGENCE));
    } else {
        mat2 gradient = flow_gradient(source, uv, size, 0.5);
        write_pixel(diverging_color((gradient[0].y - gradient[1].x) / TYPICAL_CURL));
    }
}
