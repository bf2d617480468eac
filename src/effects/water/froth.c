#include "effects/water/froth.h"
#include "effects/water/surface.h"

#define SIDE 128   /* of the square of flecks */
#define FLIGHT 0.3 /* seconds */
#define FLIGHTS 64 /* before they repeat */

water_froth tarn_froth_create(gpu_pool *pool)
{
    water_froth froth = {.flecks = tarn_gpu_field(pool, "froth", SIDE, SIDE, GPU_RGBA32F)};
    froth.motions = tarn_gpu_field(pool, "froth", SIDE, SIDE, GPU_RGBA16F);
    froth.throw_flecks = tarn_gpu_kernel2(
        pool, "water/throw_froth.glsl",
        "RIPPLES=1 BED=1 REACHES=0 FLIGHT=" TEXT_OF(FLIGHT) " FLIGHTS=" TEXT_OF(FLIGHTS),
        GPU_RGBA32F, GPU_RGBA16F);
    froth.program = tarn_gpu_program(pool, "water/froth.vert", "water/spray.frag", NULL);
    return froth;
}

void tarn_froth_draw(const water_froth *froth, const tarn_water *water, gpu_draw streaks)
{
    surface_inputs surface;
    tarn_water_surface_inputs(water, &(tarn_water_inputs){0}, &surface);
    float flights = FLIGHTS * wrap_phase(water_shown_time(water) / (FLIGHT * FLIGHTS));
    tarn_gpu_run2(froth->throw_flecks, &froth->flecks, &froth->motions,
                  GPU_INPUTS(GPU_FLOATS("flights", flights),
                             GPU_FLOATS("amount", water->params.spray), GPU_GROUP(surface.list)));
    streaks.program = froth->program;
    streaks.quads = SIDE * SIDE;
    streaks.inputs = GPU_INPUTS(GPU_FIELD("flecks", froth->flecks),
                                GPU_FIELD("motions", froth->motions), GPU_GROUP(streaks.inputs));
    tarn_gpu_draw(&streaks);
}
