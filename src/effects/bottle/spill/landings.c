#include "effects/bottle/spill/landings.h"

#define LANDING_MERGE_DISTANCE 0.02f /* metres */

void tarn_spill_land(tarn_spill *spill, const liquid_parcel *body)
{
    liquid_parcel *nearest = NULL;
    float minimum =
        spill->landing_count < TARN_SPILL_MAX_LANDINGS ? LANDING_MERGE_DISTANCE : INFINITY;
    for (liquid_parcel *parcel = spill->landings; parcel < spill->landings + spill->landing_count;
         parcel++) {
        float distance = glms_vec3_distance(parcel->position, body->position);
        nearest = distance <= minimum ? parcel : nearest;
        minimum = fminf(minimum, distance);
    }
    if (nearest)
        tarn_parcel_merge(nearest, body);
    else if (spill->landing_count < TARN_SPILL_MAX_LANDINGS)
        spill->landings[spill->landing_count++] = *body;
    spill->landed += body->volume;
}
