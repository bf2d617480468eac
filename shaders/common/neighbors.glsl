// Neighbours on a grid whose axes may be periodic, as WRAP_X and WRAP_Y say.
const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
const bvec2 WRAPS = bvec2(WRAP_X == 1, WRAP_Y == 1);

// Wraps or clamps a cell that is at most one grid's width outside.
ivec2 neighbor(ivec2 cell, ivec2 count)
{
    ivec2 turns = ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, count));
    return clamp(cell + ivec2(WRAPS) * turns * count, ivec2(0), count - 1);
}
