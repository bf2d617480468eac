/* The panel: a row for each live parameter, straight from the parameter tables. */
#ifndef TARN_TOY_PANEL_H
#define TARN_TOY_PANEL_H

#include "toy/state.h"

void toy_draw_panel(struct toy *toy);

#endif
