/* What the CPU learns of a step: the colliders' states, the particles that left, and the count of
 * the rest. It is a ring of readbacks, each collected TARN_SPH_READBACK_LATENCY steps later. */
#ifndef TARN_EFFECTS_SPH_REPORTS_H
#define TARN_EFFECTS_SPH_REPORTS_H

#include "effects/sph/state.h"

/* A failure is the pool's error. */
void tarn_reports_create(tarn_sph *sph);

/* Discards the results, and any pending readbacks. */
void tarn_reports_clear(sph_reports *reports);

/* Call just after a step's last sort. It does nothing if there can be nothing to report. */
void tarn_reports_start(tarn_sph *sph, double seconds);

/* Call at the end of every step. A failure is the context's error. */
tarn_status tarn_reports_collect(tarn_sph *sph);

void tarn_reports_archive(archive *stream, tarn_sph *sph);

#endif
