// What a pixel gets from one thing that is drawn: premultiplied linear light, and its depth.
#include "sph/draw/camera.glsl"

struct Layer {
    vec4 color;
    float depth;
};

const Layer NO_LAYER = Layer(vec4(0.0), NO_DEPTH);

// Half floats must hold it.
Layer over(Layer front, Layer back)
{
    return Layer(min(front.color + (1.0 - front.color.a) * back.color, 6e4),
                 min(front.depth, back.depth));
}
