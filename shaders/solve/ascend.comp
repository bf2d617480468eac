// prolong.glsl and the sweeps that follow it, in one dispatch.
#include "solve/prolong.glsl"
#include "solve/tile.glsl"
