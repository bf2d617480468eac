#include "effects/water/froth.h"
#include "effects/water/surface.h"

#define SIDE 128   /* of the square of pieces */
#define NODES 12   /* of a strand */
#define STRANDS 48 /* along each side of their square */
#define FLIGHTS 64 /* before they repeat */
#define FILM_TEXELS 256

/* Froth grows with the domain, so that a wide river is covered as well as a brook. */
#define GRAINS_ACROSS 288
#define LEAST_GRAIN 0.012f /* metres */
#define FLIGHT_HEIGHT 21   /* grains that a thing falls in one flight */

#define DEFINES "RIPPLES=1 BED=1 REACHES=0 FLIGHTS=" TEXT_OF(FLIGHTS) " NODES=" TEXT_OF(NODES)

static froth_layer create_layer(gpu_pool *pool, int width, int height, const char *kernel,
                                const char *vertex, const char *fragment)
{
    froth_layer layer = {.places = tarn_gpu_field(pool, "froth", width, height, GPU_RGBA32F)};
    layer.states = tarn_gpu_field(pool, "froth", width, height, GPU_RGBA16F);
    layer.kernel = tarn_gpu_kernel2(pool, kernel, DEFINES, GPU_RGBA32F, GPU_RGBA16F);
    layer.program = tarn_gpu_program(pool, vertex, fragment, DEFINES);
    return layer;
}

water_froth tarn_froth_create(gpu_pool *pool)
{
    water_froth froth = {
        .film = tarn_make_texture(pool, "froth", "water/tiles/make_film.glsl", NULL, FILM_TEXELS)};
    froth.strands =
        create_layer(pool, NODES * STRANDS, STRANDS, "water/whitewater/trace_strands.glsl",
                     "water/whitewater/strand.vert", "water/whitewater/strand.frag");
    froth.strands.quads = (NODES - 1) * STRANDS * STRANDS;
    froth.pieces = create_layer(pool, SIDE, SIDE, "water/whitewater/throw_froth.glsl",
                                "water/whitewater/froth.vert", "water/whitewater/froth.frag");
    froth.pieces.quads = SIDE * SIDE;
    return froth;
}

static void draw_layer(const froth_layer *layer, const gpu_input *shared, gpu_draw draw)
{
    tarn_gpu_run2(layer->kernel, &layer->places, &layer->states, shared);
    draw.program = layer->program;
    draw.quads = layer->quads;
    draw.inputs = GPU_INPUTS(GPU_FIELD("places", layer->places), GPU_FIELD("states", layer->states),
                             GPU_GROUP(draw.inputs), GPU_GROUP(shared));
    tarn_gpu_draw(&draw);
}

void tarn_froth_draw(const water_froth *froth, const tarn_water *water, gpu_draw streaks)
{
    const tarn_water_params *params = &water->params;
    float spacing = sqrtf(params->size[0] * params->size[1]) / GRAINS_ACROSS;
    float grain = fmaxf(spacing, LEAST_GRAIN);
    float flight_time = sqrtf(2 * FLIGHT_HEIGHT * grain / GRAVITY);
    float flights = FLIGHTS * wrap_phase(water_shown_time(water) / (flight_time * FLIGHTS));
    surface_inputs surface;
    tarn_water_surface_inputs(water, &(tarn_water_inputs){0}, &surface);
    const gpu_input *shared = GPU_INPUTS(
        GPU_FLOATS("flights", flights), GPU_FLOATS("flight_time", flight_time),
        GPU_FLOATS("grain", grain), GPU_FLOATS("density", params->spray * square(spacing / grain)),
        GPU_TEXTURE("film", froth->film.texture, GPU_TILED), GPU_GROUP(surface.list));
    draw_layer(&froth->strands, shared, streaks);
    draw_layer(&froth->pieces, shared, streaks);
}
