/* The toy's controls, for its help screen and for `tarn play --help`. */
#ifndef TARN_TOY_HELP_H
#define TARN_TOY_HELP_H

#define TOY_HELP                                                                           \
    "  left drag    add dye, wipe the glass, carry a bottle or the ball, push the water\n" \
    "  right drag   only stir; tilt a bottle or the tank\n"                                \
    "  middle drag  orbit; so do shift + drag and the arrow keys\n"                        \
    "  wheel, + -   zoom; the wheel tilts a bottle that you hold\n"                        \
    "  1 to 8       pond, classic, ink, marble, tunnel, rain, potion, dambreak\n"          \
    "  w            rain over the scene\n"                                                 \
    "  v            the fluid's fields, one after another\n"                               \
    "  p, tab       the panel\n"                                                           \
    "  f, F11       full screen\n"                                                         \
    "  space        pause\n"                                                               \
    "  r            reset\n"                                                               \
    "  s            save a screenshot\n"                                                   \
    "  h, F1        this help\n"                                                           \
    "  q, escape    quit\n"                                                                \
    "  drop a file  a scene opens; a picture is marbled, or goes behind the rain\n"

#endif
