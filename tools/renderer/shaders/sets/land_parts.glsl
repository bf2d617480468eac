// Which of the land's meshes is being drawn, as in sets/land/land.h.
const int GROUND = 0, STONES = 1, NEAR_LEAVES = 2, FAR_LEAVES = 3;

uniform int part;
