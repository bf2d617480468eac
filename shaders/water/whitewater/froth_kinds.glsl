// The kinds of froth, in the order in which they are drawn. Each has some rows of the 128.
const int BUBBLE = 0, SPLASH = 1, DROP = 2;

int kind_of(ivec2 texel)
{
    return texel.y < 40 ? BUBBLE : texel.y < 74 ? SPLASH : DROP;
}
