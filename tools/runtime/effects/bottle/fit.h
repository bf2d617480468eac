/* Fits the model of a vessel, of unknown units and axes, into a scene. */
#ifndef TARN_RUNTIME_EFFECTS_BOTTLE_FIT_H
#define TARN_RUNTIME_EFFECTS_BOTTLE_FIT_H

#include "scene/mesh_keys.h"

/* Chooses the frame in which it is upright, is the size of a thing on a table, and stands where a
 * built-in vessel does. A model that holds no liquid is refused. */
bool bottle_fit_mesh(const triangle_mesh *mesh, mesh_frame *frame, problem *why);

#endif
