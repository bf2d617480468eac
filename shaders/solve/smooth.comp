// relax.glsl and further sweeps, in one dispatch.
#define SEVERAL_LEVELS 2
#include "solve/relax.glsl"
#include "solve/tile.glsl"
