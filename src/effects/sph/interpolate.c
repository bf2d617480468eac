/* Drawing between two steps. The sprites go back along their velocities: see tank.c. */
#include "core/clock.h"
#include "effects/sph/state.h"

tarn_status tarn_sph_interpolate(tarn_sph *sph, double fraction)
{
    return tarn_gpu_report(sph->context, tarn_shown_time_set(&(shown_time){0}, fraction,
                                                             tarn_gpu_error(sph->context)));
}
