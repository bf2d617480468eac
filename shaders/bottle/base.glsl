// A thick base: the glass is drawn out downward from a level just over the floor's fillet.
uniform float base_thickness, base_level;
