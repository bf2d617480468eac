#include "toy/scenes.h"

const toy_listing TOY_SCENES[] = {
    {"pond", "A sunlit pool, with dye, ripples and a ball"},
    {"classic", "The textbook's dye over scrolling water"},
    {"ink", "Ink that sinks through a lit tank"},
    {"marble", "A picture that flows, and eases back"},
    {"tunnel", "A vortex street behind a cylinder"},
    {"rain", "A wet window over a street at dusk"},
    {"potion", "Five bottles to shake and pour"},
    {"dambreak", "A wall of water in a glass tank"},
    {"lake", "A boat in a bay, with land to dig"},
    {"stream", "A spring that runs over a fall"},
    {"pour", "A glass of wine is poured"},
    {"fountain", "A stone fountain, with things afloat"},
    {"leapfrog", "Vortices that pass through each other"},
    {0},
};

_Static_assert(COUNT_OF(TOY_SCENES) <= MAX_SHIPPED_SCENES, "raise MAX_SHIPPED_SCENES");

int toy_scene_count(void)
{
    return COUNT_OF(TOY_SCENES) - 1;
}

int toy_scene_index(const struct toy *toy)
{
    int index = toy_scene_count() - 1;
    while (index >= 0 && strcmp(TOY_SCENES[index].name, toy->shown->name) != 0)
        index--;
    return index;
}

const char *toy_neighboring_scene(const struct toy *toy, int step)
{
    int index = toy_scene_index(toy);
    int count = toy_scene_count();
    return TOY_SCENES[((index < 0 && step < 0 ? 0 : index) + step + count) % count].name;
}

void toy_choose_scene(struct toy *toy, const char *name)
{
    toy->commands.scene = name;
    toy->shows_picker = false;
}
